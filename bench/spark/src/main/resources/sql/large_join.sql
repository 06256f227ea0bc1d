source tables/shipments;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT s.*, p.amount
FROM shipments s
JOIN payments p ON p.order_id = s.order_id;
