source tables/sales;

CREATE VIEW products AS FROM read_csv(
  '${data}/products/*', header = true, auto_detect = false,
  columns = {product: 'VARCHAR', kind: 'VARCHAR'});

COPY (
  SELECT region, kind, SUM(amount)
  FROM sales
  JOIN customers USING (customer)
  JOIN products USING (product)
  GROUP BY region, kind
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
