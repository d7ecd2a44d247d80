MERGE INTO orders o USING products p ON o.id = p.id WHEN MATCHED THEN UPDATE SET total = - -price
