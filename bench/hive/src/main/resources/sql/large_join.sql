CREATE EXTERNAL TABLE shipments (order_id STRING, recipient STRING, shipped_on STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/shipments';

CREATE EXTERNAL TABLE payments (order_id STRING, amount STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/payments';

INSERT OVERWRITE DIRECTORY '${result}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT s.*, p.amount
FROM shipments s
JOIN payments p ON p.order_id = s.order_id;
