source tables/sales_as_text;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(c) */ s.*, c.name, c.region
FROM sales s
JOIN customers c ON c.customer = s.customer
ORDER BY ALL;
