source tables/sales;

COPY (
  SELECT region, COUNT(*)
  FROM customers
  JOIN sales USING (customer)
  WHERE day < '2024-02-01'
  GROUP BY region
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
