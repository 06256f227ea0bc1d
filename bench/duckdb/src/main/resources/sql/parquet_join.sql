CREATE VIEW sales AS FROM read_parquet('${data}/sales/*');

CREATE VIEW customers AS FROM read_parquet('${data}/customers/*');

COPY (
  SELECT id, name, amount, day
  FROM sales s
  JOIN customers c ON s.customer = c.customer
) TO '${result}' (FORMAT parquet);
