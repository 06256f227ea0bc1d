-- Prices the orders of ${day}, and adds them to what each customer has spent.

USE shop;

-- @check products unique
INSERT OVERWRITE TABLE sales PARTITION (dt = '${day}')
SELECT o.id, o.customer, o.quantity * p.price
FROM orders o
JOIN products p ON o.product = p.code
WHERE o.dt = '${day}';

-- An order without a customer is a cash sale.
-- @check customers unique
MERGE INTO customers
USING (SELECT customer, SUM(amount) AS amount FROM sales WHERE dt = '${day}' GROUP BY customer) today
ON customers.id = today.customer
WHEN MATCHED THEN UPDATE SET spent = spent + today.amount, last_seen = '${day}'
WHEN NOT MATCHED AND today.customer IS NOT NULL THEN INSERT VALUES (today.customer, today.amount, '${day}');
