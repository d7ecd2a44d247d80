CREATE TABLE customers (id INTEGER PRIMARY KEY, tenant TEXT NOT NULL, name TEXT, card_number TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, tenant TEXT NOT NULL, customer_id INTEGER, total INTEGER);
CREATE TABLE api_keys (tenant TEXT, secret TEXT);

INSERT INTO customers VALUES (1, 'north', 'Corner Cafe', '0001'), (2, 'north', 'Mill Bakery', '0002'), (3, 'south', 'Harbour Deli', '0003');
INSERT INTO orders VALUES (1, 'north', 1, 40), (2, 'north', 1, 25), (3, 'north', 2, 10), (4, 'south', 3, 900);
INSERT INTO api_keys VALUES ('north', 'not-a-real-key');
