INSERT INTO orders (id, tenant) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET total = excluded.total WHERE total < 5 RETURNING *
