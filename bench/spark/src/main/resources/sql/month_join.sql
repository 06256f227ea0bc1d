source tables/sales;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(customers) */ region, COUNT(*)
FROM customers
JOIN sales USING (customer)
WHERE day < '2024-02-01'
GROUP BY region;
