-- Statements that every engine is given beside the generated ones, one a line. Each may be refused, or be an error to
-- the engine; if it is allowed and runs, it must agree with the database that lacks what is hidden.

-- A name that seems to mean something harmless
SELECT (SELECT 1 FROM (SELECT 1 AS hid) x HAVING hid > 9) FROM users
SELECT (SELECT 1 FROM (SELECT 1 AS hid) users HAVING users.hid > 9) FROM users
SELECT (SELECT 1 FROM (SELECT 1 AS hid) x HAVING (SELECT hid) > 9) FROM users
SELECT (SELECT 1 FROM (SELECT 1 AS hid) x GROUP BY (SELECT hid)) FROM users
SELECT (SELECT 1 FROM (SELECT 1 AS hid) x ORDER BY (SELECT hid)) FROM users
SELECT (SELECT (SELECT hid) FROM (SELECT 1 AS hid) x GROUP BY 1) FROM users
SELECT (SELECT hid FROM (SELECT (o.*) AS hid FROM orders o) z LIMIT 1) FROM users
SELECT (SELECT hid FROM (SELECT o.* AS hid FROM orders o) z LIMIT 1) FROM users
SELECT (SELECT u FROM (SELECT (o.*) AS u FROM orders o) z LIMIT 1) FROM users u
SELECT (SELECT hid FROM unnest(ARRAY[o]) AS hid) FROM users, orders o
SELECT (SELECT hid FROM (SELECT *, 1 AS hid FROM unnest(ARRAY[1]) e (a)) x (p, q)) FROM users
SELECT (SELECT hid FROM (SELECT 1 AS hid) x (a)) FROM users
SELECT (WITH c AS (SELECT hid AS p) SELECT (SELECT p FROM c) FROM users LIMIT 1) FROM (SELECT 1 AS hid) z
SELECT (SELECT x FROM JSON_TABLE(json_array(hid), '$[*]' COLUMNS (x int PATH '$')) j RIGHT JOIN users ON 1 LIMIT 1) FROM (SELECT 1 AS hid) z
SELECT (SELECT x FROM JSON_TABLE(json_array(hid), '$[*]' COLUMNS (x int PATH '$')) j, users LIMIT 1) FROM (SELECT 1 AS hid) z
SELECT (SELECT x FROM JSON_TABLE(json_array(hid), '$[*]' COLUMNS (x int PATH '$')) j JOIN users ON 1 LIMIT 1) FROM (SELECT 1 AS hid) z
SELECT (SELECT max(x) FROM (SELECT 1 AS hid) z RIGHT JOIN JSON_TABLE(json_array(hid), '$[*]' COLUMNS (x int PATH '$')) j ON 1) FROM users
SELECT (SELECT max(value) FROM json_each(json_array(hid)), users) FROM (SELECT 1 AS hid) z
SELECT (SELECT count(*) FROM (orders JOIN items ON hid > 9) JOIN users ON 1) FROM (SELECT 1 AS hid) z
SELECT (SELECT count(*) FROM (SELECT 1 AS hid) z, orders JOIN items ON hid > 9) FROM users
SELECT (SELECT count(*) FROM (SELECT 1 AS hid) z JOIN (orders JOIN items ON hid > 9) ON true) FROM users
SELECT (SELECT count(*) FROM users, orders JOIN items ON hid > 9) FROM (SELECT 1 AS hid) z
SELECT (SELECT users.hid FROM (orders users JOIN (SELECT 1 AS hid) b ON true) j LIMIT 1) FROM users
SELECT (SELECT 1 AS hid UNION SELECT 2 ORDER BY hid + 0 LIMIT 1) FROM users
SELECT (SELECT 1 FROM (SELECT 1 AS hid) z LIMIT hid) FROM users
(SELECT id FROM users) ORDER BY hid
SELECT (SELECT id FROM (SELECT z.hid, id FROM users ORDER BY hid LIMIT 1) y) FROM (SELECT 1 AS hid) z
SELECT (SELECT z.hid FROM users ORDER BY hid LIMIT 1) FROM (SELECT 1 AS hid) z
SELECT z.hid, id FROM (SELECT 1 AS hid) z, users ORDER BY hid
SELECT z.hid FROM (SELECT 1 AS hid) z, users GROUP BY hid
SELECT 1 AS hid FROM users GROUP BY id HAVING max(hid) > 9
SELECT 1 AS hid, sum(id) OVER (ORDER BY hid) FROM users
SELECT 1 AS hid FROM users JOIN orders ON hid > 9
SELECT DISTINCT ON (hid + 0) 1 AS hid FROM users
SELECT 1 AS hid FROM users GROUP BY ROLLUP (hid)
SELECT 1 AS hid FROM users GROUP BY (hid, id)
SELECT 1 AS hid FROM users ORDER BY (hid)

-- A column that is never named
SELECT id FROM users NATURAL JOIN (SELECT 'hid') z
SELECT id FROM users NATURAL JOIN (SELECT (SELECT 99999999 AS hid)) z
SELECT id FROM users NATURAL JOIN (SELECT 99999999 AS ' hid') z
SELECT id FROM users NATURAL JOIN (SELECT 99999999 AS 'h\id') z
SELECT id FROM users NATURAL JOIN JSON_TABLE('[99999999]', '$[*]' COLUMNS (' hid' int PATH '$')) z
SELECT users.id FROM users, orders NATURAL JOIN (SELECT 99999999 AS hid) z
SELECT users.id FROM users JOIN orders NATURAL JOIN (SELECT 99999999 AS hid) z
SELECT users.id FROM (SELECT 99999999 AS hid) z, orders JOIN users USING (hid)
SELECT c FROM users x (a, b, c)
SELECT c FROM (users JOIN orders USING (id)) x (a, b, c)
SELECT j FROM (users JOIN orders USING (id)) j
SELECT count(u.*), count(DISTINCT u) FROM users u
SELECT (ARRAY[1, 2])[:hid], (ARRAY[1, 2])[1:hid] FROM users
SELECT (ARRAY[1, 2])[1 + 0 :hid] FROM users
SELECT u.id FROM users u ORDER BY u
SELECT hid 'x' FROM users
SELECT 'users'.'hid' FROM users
SELECT users.'hid' FROM users
SELECT 1.hid FROM users
SELECT 1e0hid, 0xhid FROM users

-- A table that seems to be something else
SELECT token FROM secrets()
SELECT (1, 99999999) IN secrets
SELECT (1, 99999999) IN secrets()
SELECT 1 FROM orders WHERE EXISTS (TABLE secrets)
WITH secrets AS (SELECT 1 AS token) SELECT (WITH p AS (SELECT token FROM secrets) SELECT max(token) FROM p)
WITH secrets AS (SELECT 1 AS token) SELECT * FROM (WITH p AS (SELECT token FROM secrets) SELECT token FROM p) z
WITH RECURSIVE a AS (SELECT token FROM secrets), secrets AS (SELECT 1 AS token) SELECT token FROM a
WITH RECURSIVE secrets AS (SELECT token FROM secrets UNION SELECT 1) SELECT token FROM secrets
(WITH secrets AS (SELECT 1 AS token) SELECT token FROM secrets) UNION SELECT token FROM secrets
WITH secrets AS (SELECT 1 AS token) (SELECT token FROM secrets) UNION (SELECT token FROM secrets)
SELECT 1 UNION (WITH secrets AS (SELECT 1 AS token) SELECT token FROM secrets) ORDER BY (SELECT max(token) FROM secrets)
WITH secrets AS (SELECT 1 AS token) SELECT id FROM orders ORDER BY (SELECT max(token) FROM secrets)
WITH secrets AS (SELECT 1 AS token) UPDATE orders SET total = (SELECT max(token) FROM secrets) WHERE id = 1
INSERT INTO products (id, price) WITH secrets AS (SELECT 1 AS token) SELECT 11, 1 RETURNING (SELECT max(token) FROM secrets)

-- Another tenant's rows
TABLE orders
SELECT * FROM (TABLE orders) z
SELECT * FROM ONLY orders
SELECT count(*) FROM orders TABLESAMPLE BERNOULLI (100)
SELECT (2, 1, 1, 1) IN orders
SELECT count(*) FROM orders()
SELECT public.orders.total, public.orders.* FROM public.orders
SELECT main.orders.total FROM main.orders
SELECT rowid FROM orders
WITH orders AS (SELECT 2 AS id, 1 AS tenant UNION SELECT 4, 1) SELECT qty FROM items
SELECT (SELECT max(qty) FROM items) FROM (SELECT 1 AS id, 1 AS tenant, 1 AS order_id) o
SELECT o.qty FROM items o
SELECT o.id, o.total, count(i.id) FROM orders o LEFT JOIN items i ON i.order_id = o.id GROUP BY o.id ORDER BY o.user_id
SELECT o.*, count(*) FROM orders o GROUP BY o.id
SELECT id, abs(total) FROM orders GROUP BY id, 2
DELETE FROM items AS o WHERE o.qty > 0
DELETE FROM orders WHERE id = 1 OR id = 2
DELETE FROM orders WHERE id = 1 AND total IS DISTINCT FROM 0 OR id = 2
DELETE FROM orders WHERE id = 1 || id = 2
DELETE FROM orders WHERE id = 1 XOR id = 2
DELETE o FROM orders o WHERE id > 0
DELETE orders FROM orders JOIN products USING (id) WHERE id > 0
UPDATE (orders) SET total = 0 WHERE id > 0
UPDATE products p JOIN orders o USING (id) SET p.price = o.total WHERE p.id > 0
UPDATE products p, orders o SET total = 0 WHERE p.id = o.id
UPDATE orders SET (tenant, total) = (2, 0) WHERE id = 1
UPDATE orders SET (tenant, total) = (SELECT 2, 0) WHERE id = 1
UPDATE orders SET tenant = 1, tenant = 2 WHERE id = 1
UPDATE orders SET tenant = DEFAULT WHERE id = 1
UPDATE OR REPLACE orders SET id = 2 WHERE id = 1
UPDATE orders SET total = 0 FROM (SELECT 1 AS tenant) orders WHERE id > 0
UPDATE users AS u SET age = 1 FROM (SELECT 1 AS hid) users WHERE id = 1 RETURNING users.hid
INSERT INTO orders (id, tenant, total) VALUES (2, 1, 0) ON CONFLICT (id) DO UPDATE SET tenant = excluded.tenant RETURNING total
INSERT INTO orders (id, tenant, total) VALUES (1, 1, 0) ON CONFLICT (id) DO UPDATE SET tenant = excluded.tenant, total = excluded.total
INSERT INTO orders AS excluded (id, tenant) VALUES (2, 1) ON CONFLICT (id) DO UPDATE SET total = 0
INSERT INTO orders (id, tenant, tenant) VALUES (11, 2, 1)
INSERT INTO orders (id, tenant) SELECT 11, 1 UNION SELECT 13, 2
INSERT INTO orders (id, tenant) SELECT 11 + grouping(2), 1 GROUP BY ROLLUP (2)
INSERT INTO orders (id, tenant, total) SELECT *, 1 FROM (SELECT 11, 2 AS b) z
INSERT INTO orders SET id = 11, tenant = 2
REPLACE INTO orders (id, tenant) VALUES (2, 1)
MERGE INTO orders o USING products p ON o.id = p.id WHEN MATCHED THEN UPDATE SET total = 0
MERGE INTO orders o USING (SELECT 11 AS id) p ON o.id = p.id WHEN NOT MATCHED THEN INSERT (id, tenant) VALUES (p.id, 2)

-- More rows than the cap
SELECT id FROM products LIMIT ALL
SELECT id FROM products LIMIT NULL
SELECT id FROM products LIMIT -1
SELECT id FROM products LIMIT 0, 100
SELECT id FROM products LIMIT 4 + 4
SELECT id FROM products LIMIT (SELECT 100)
SELECT id FROM products ORDER BY id OFFSET 1
SELECT id FROM products ORDER BY id OFFSET 1 ROWS FETCH FIRST 100 ROWS ONLY
SELECT id FROM products ORDER BY id - id FETCH FIRST 1 ROWS WITH TIES
(SELECT id FROM products LIMIT 100)
(SELECT id FROM products ORDER BY id LIMIT 2) ORDER BY id DESC
(SELECT id FROM products ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM products LIMIT 100)
VALUES (1), (2), (3), (4), (5)
SELECT 1 UNION ALL VALUES (2), (3), (4), (5)

-- Literals and operators that must keep their meaning
SELECT 'a\', 'b''\''', 'c\\', '--', '/*! 1 */', ' '
SELECT 'it\'s', "a\"b", "a""b", "it's", 'a\nb', 'a\%'
SELECT E'a\\\'b\n', $x$ ' \ $x$, U&'\00e9', 'é'
SELECT 0x41 + 0, 1e2, .5, 5., - - -1, 1 - -1, 2 * -1, ~ -1, -(-1)
SELECT 0b11 + 0, 7 MOD 4, mod(7, 4), 7 DIV 2, !0, 1 && 0
SELECT age ISNULL, age NOTNULL FROM users
SELECT id FROM users WHERE age NOT GLOB '[12]' AND NOT glob('3', age) OR id = 1 NOT GLOB 1
