source tables/sales;

CREATE TEMPORARY VIEW products (product STRING, kind STRING)
USING csv OPTIONS (path '${data}/products', header 'true');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(customers, products) */ region, kind, SUM(amount)
FROM sales
JOIN customers USING (customer)
JOIN products USING (product)
GROUP BY region, kind;
