source tables/sales;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(c) */ id, name, amount, day
FROM sales s
JOIN customers c ON s.customer = c.customer;
