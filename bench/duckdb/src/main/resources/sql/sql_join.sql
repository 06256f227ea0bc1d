source tables/sales;

COPY (
  SELECT id, name, amount, day
  FROM sales s
  JOIN customers c ON s.customer = c.customer
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
