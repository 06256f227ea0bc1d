source tables/sales_as_text;

COPY (
  SELECT s.*, c.name, c.region
  FROM sales s
  JOIN customers c ON c.customer = s.customer
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
