-- A read-only login for the database {{database}}.
-- Review this, then run it there as an administrator. Give the login to the analyst and to nothing else.
BEGIN;

CREATE ROLE {{role}} LOGIN NOSUPERUSER NOCREATEDB NOCREATEROLE NOREPLICATION NOBYPASSRLS;
GRANT CONNECT ON DATABASE {{database}} TO {{role}};

-- A session can change these, so they stop accidents. The grants are what stop a write.
ALTER ROLE {{role}} SET default_transaction_read_only = on;
ALTER ROLE {{role}} SET statement_timeout = '30s';
ALTER ROLE {{role}} SET idle_in_transaction_session_timeout = '60s';

-- pg_read_all_data would be shorter, but it also reads password hashes and every other database.
DO $hookrail$
DECLARE
  reader constant name := {{roleText}};
  target name;
  relation regclass;
  visible text;
BEGIN
  IF current_database() <> {{databaseText}} THEN
    RAISE EXCEPTION 'Run this in the database %, not in %.', {{databaseText}}, current_database();
  END IF;

  -- Present tables and views.
  FOR target IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' LOOP
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', target, reader);
    EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA %I TO %I', target, reader);
  END LOOP;

  -- A table with credentials, or with a column of hideColumns, is granted column by column, without those.
  FOR relation, visible IN
    SELECT attrelid, string_agg(quote_ident(attname), ', ') FILTER (WHERE NOT hidden)
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace,
      lower(relname) AS table_name, lower(attname) AS column_name,
      LATERAL (SELECT {{hidden}}) AS verdict(hidden)
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
      AND attnum > 0 AND NOT attisdropped
    GROUP BY attrelid HAVING bool_or(hidden)
  LOOP
    EXECUTE format('REVOKE SELECT ON %s FROM %I', relation, reader);
    CONTINUE WHEN visible IS NULL;
    EXECUTE format('GRANT SELECT (%s) ON %s TO %I', visible, relation, reader);
  END LOOP;

  -- Future tables, whole, made by you or by any role that owns this database or a schema or table in it.
  FOR target IN
    SELECT rolname FROM pg_roles WHERE rolname !~ '^pg_' AND pg_has_role(oid, 'USAGE') AND (rolname = current_user
      OR oid IN (SELECT datdba FROM pg_database WHERE datname = current_database())
      OR oid IN (SELECT nspowner FROM pg_namespace) OR oid IN (SELECT relowner FROM pg_class))
  LOOP
    EXECUTE format('ALTER DEFAULT PRIVILEGES FOR ROLE %I GRANT USAGE ON SCHEMAS TO %I', target, reader);
    EXECUTE format('ALTER DEFAULT PRIVILEGES FOR ROLE %I GRANT SELECT ON TABLES TO %I', target, reader);
  END LOOP;
END
$hookrail$;

COMMIT;

-- The login has no password yet. In psql, this sets one and keeps it out of the server's log:
--   \password {{role}}

-- Row-level security hides rows without a word. This makes such a query fail instead:
--   ALTER ROLE {{role}} SET row_security = off;

-- Every role gets these rights through PUBLIC, so revoking them affects your other roles too.
--   REVOKE TEMPORARY ON DATABASE {{database}} FROM PUBLIC;
--   REVOKE EXECUTE ON FUNCTION lo_creat(integer), lo_create(oid), lo_from_bytea(oid, bytea) FROM PUBLIC;
--   REVOKE CREATE ON SCHEMA public FROM PUBLIC;  -- the default since PostgreSQL 15

-- Then prove it: hookrail db check
