CREATE TEMPORARY VIEW orders (
  order_id STRING, customer_id STRING, ordered_on STRING, shipped_on STRING, status STRING,
  channel STRING, sku STRING, product STRING, category STRING, quantity STRING,
  unit_price STRING, discount STRING, tax STRING, freight STRING, total STRING,
  currency STRING, payment STRING, recipient STRING, street STRING, city STRING,
  postcode STRING, carrier STRING, warehouse STRING, weight_grams STRING, note STRING
)
USING csv OPTIONS (path '${data}/orders', header 'true', escape '"');

CREATE TEMPORARY VIEW customers (customer_id STRING, customer_name STRING, segment STRING)
USING csv OPTIONS (path '${data}/customers', header 'true', escape '"');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t', escape '"')
SELECT /*+ BROADCAST(c) */ o.*, c.customer_name, c.segment
FROM orders o
JOIN customers c ON c.customer_id = o.customer_id;
