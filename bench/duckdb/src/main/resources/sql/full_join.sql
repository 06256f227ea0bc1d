source tables/shipments;

COPY (
  SELECT order_id, recipient, shipped_on, amount
  FROM shipments
  FULL JOIN payments USING (order_id)
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
