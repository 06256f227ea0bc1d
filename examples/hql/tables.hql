CREATE DATABASE IF NOT EXISTS shop;

-- What the tills deliver. A test's fixtures never touch this folder.
CREATE EXTERNAL TABLE IF NOT EXISTS shop.orders (id BIGINT, customer INT, product STRING, quantity INT, dt STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${hivevar:landing}/orders';

CREATE TABLE IF NOT EXISTS shop.products (code STRING, price DECIMAL(8,2), tags ARRAY<STRING>) STORED AS ORC;

CREATE TABLE IF NOT EXISTS shop.sales (id BIGINT, customer INT, amount DECIMAL(12,2))
PARTITIONED BY (dt STRING) STORED AS ORC;

CREATE TABLE IF NOT EXISTS shop.customers (id INT, spent DECIMAL(14,2), last_seen STRING)
STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
