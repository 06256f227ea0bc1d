CREATE VIEW orders AS FROM read_csv(
  '${data}/orders/*', header = true, all_varchar = true);

CREATE VIEW customers AS FROM read_csv(
  '${data}/customers/*', header = true, all_varchar = true);

COPY (
  SELECT o.*, c.customer_name, c.segment
  FROM orders o
  JOIN customers c ON c.customer_id = o.customer_id
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
