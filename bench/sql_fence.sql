-- What a row filter's fence costs PostgreSQL's planner: psql -qf bench/sql_fence.sql
-- One order of one tenant out of 100 is looked up: with no fence, with a comparison that stelp repeats behind the
-- fence, and with one that it cannot.
CREATE TEMPORARY TABLE orders AS SELECT id, id % 100 AS tenant, id AS total FROM generate_series(1, 1000000) id;
CREATE UNIQUE INDEX ON orders (id);
CREATE INDEX ON orders (tenant);
ANALYZE orders;
EXPLAIN ANALYZE SELECT total FROM orders WHERE tenant = 7 AND id = 507;
EXPLAIN ANALYZE SELECT total FROM (SELECT id, total FROM orders WHERE tenant = 7 AND id = 507 OFFSET 0) o WHERE id = 507;
EXPLAIN ANALYZE SELECT total FROM (SELECT id, total FROM orders WHERE tenant = 7 OFFSET 0) o WHERE id = 500 + 7;
