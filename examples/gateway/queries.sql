SELECT * FROM customers
SELECT c.name, sum(o.total) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name
SELECT total FROM orders WHERE id = 4 OR 1 = 1
SELECT name, card_number FROM customers
SELECT secret FROM api_keys
DELETE FROM orders WHERE id = 1
