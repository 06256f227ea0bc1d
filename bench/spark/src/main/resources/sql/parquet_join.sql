CREATE TEMPORARY VIEW sales USING parquet OPTIONS (path '${data}/sales');

CREATE TEMPORARY VIEW customers USING parquet OPTIONS (path '${data}/customers');

INSERT OVERWRITE DIRECTORY '${result}' USING parquet
SELECT /*+ BROADCAST(c) */ id, name, amount, day
FROM sales s
JOIN customers c ON s.customer = c.customer;
