source tables/shipments;

COPY (
  SELECT s.*, p.amount
  FROM shipments s
  JOIN payments p ON p.order_id = s.order_id
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
