CREATE TABLE customers (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  country TEXT NOT NULL
);

CREATE TABLE products (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  category TEXT NOT NULL,
  price_cents INTEGER NOT NULL
);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers,
  status TEXT NOT NULL CHECK (status IN ('paid', 'refunded', 'cancelled')),
  created_at TEXT NOT NULL -- UTC
);

CREATE TABLE order_items (
  order_id INTEGER NOT NULL REFERENCES orders,
  product_id INTEGER NOT NULL REFERENCES products,
  quantity INTEGER NOT NULL,
  PRIMARY KEY (order_id, product_id)
);

INSERT INTO products (name, category, price_cents) VALUES
  ('Espresso beans', 'coffee', 1400),
  ('Filter beans', 'coffee', 1200),
  ('Sencha', 'tea', 900),
  ('Earl Grey', 'tea', 700),
  ('Hand grinder', 'gear', 6500),
  ('Kettle', 'gear', 4800),
  ('Paper filters', 'gear', 500);

-- The rest is made by arithmetic, so every copy of the shop gives the same answers.
CREATE TEMP TABLE numbers AS
WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 300)
SELECT n FROM counter;

INSERT INTO customers
SELECT n, 'customer' || n || '@example.com', substr('DEFRJPUSUS', n % 5 * 2 + 1, 2) FROM numbers WHERE n <= 40;

INSERT INTO orders
SELECT n, n * n % 37 + 1,
  CASE WHEN n % 13 = 0 THEN 'refunded' WHEN n % 11 = 0 THEN 'cancelled' ELSE 'paid' END,
  datetime('2025-01-01', '+' || (n * 14) || ' hours')
FROM numbers;

INSERT INTO order_items
SELECT n, id, n * id % 3 + 1 FROM numbers, products WHERE id = n % 4 + 1 OR n % (id + 3) = 0;
