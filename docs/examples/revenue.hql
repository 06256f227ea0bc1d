CREATE EXTERNAL TABLE sales (id INT, shop INT, amount DECIMAL(8, 2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'docs/examples/sales';

CREATE EXTERNAL TABLE shops (shop INT, city STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'docs/examples/shops';

SELECT /*+ MAPJOIN(shops) */ SUM(amount) AS revenue
FROM sales JOIN shops ON sales.shop = shops.shop;

DROP TABLE sales;
DROP TABLE shops;
