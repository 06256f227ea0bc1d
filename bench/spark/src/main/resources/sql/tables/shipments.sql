CREATE TEMPORARY VIEW shipments (order_id STRING, recipient STRING, shipped_on STRING)
USING csv OPTIONS (path '${data}/shipments', sep '\t');

CREATE TEMPORARY VIEW payments (order_id STRING, amount STRING)
USING csv OPTIONS (path '${data}/payments', sep '\t');
