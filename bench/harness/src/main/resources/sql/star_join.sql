SELECT region, kind, SUM(amount)
FROM sales
JOIN customers USING (customer)
JOIN products USING (product)
GROUP BY region, kind;
