CREATE EXTERNAL TABLE orders (
  order_id STRING, customer_id STRING, ordered_on STRING, shipped_on STRING, status STRING,
  channel STRING, sku STRING, product STRING, category STRING, quantity STRING,
  unit_price STRING, discount STRING, tax STRING, freight STRING, total STRING,
  currency STRING, payment STRING, recipient STRING, street STRING, city STRING,
  postcode STRING, carrier STRING, warehouse STRING, weight_grams STRING, note STRING
)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
LOCATION '${data}/orders'
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE EXTERNAL TABLE customers (customer_id STRING, customer_name STRING, segment STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
LOCATION '${data}/customers'
TBLPROPERTIES ('skip.header.line.count' = '1');

INSERT OVERWRITE DIRECTORY '${result}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT o.*, c.customer_name, c.segment
FROM orders o
JOIN customers c ON c.customer_id = o.customer_id;
