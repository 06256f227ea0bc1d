SELECT id, name, amount, day
FROM sales s
JOIN customers c ON s.customer = c.customer;
