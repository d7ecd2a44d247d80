SELECT CAST('a\\' AS text), "b", 0x41, CASE WHEN age IN (1, 2) THEN trim('c') END /* d */ FROM users GROUP BY id -- e
