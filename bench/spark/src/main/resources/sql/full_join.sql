source tables/shipments;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT order_id, recipient, shipped_on, amount
FROM shipments
FULL JOIN payments USING (order_id);
