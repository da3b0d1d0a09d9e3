-- A read-only login for the database {{database}}, on MySQL or MariaDB.
-- Review this, then run it as an administrator. Give the login to the analyst and to nothing else.

-- '%' is any host: narrow it if you can. Only MariaDB runs the time limit in the comment.
CREATE USER {{role}}@'%' /*M! WITH MAX_STATEMENT_TIME 30 */ ACCOUNT LOCK;

-- This covers present and future tables. In a GRANT, _ and % are wildcards unless a backslash comes first.
-- If MySQL runs with partial_revokes, they are not: remove the backslashes.
GRANT SELECT, SHOW VIEW ON {{databasePattern}}.* TO {{role}}@'%';

-- The login is locked until you give it a password:
--   ALTER USER {{role}}@'%' IDENTIFIED BY 'choose a password' ACCOUNT UNLOCK;

-- MySQL has no time limit for one login. This one affects every login's SELECTs:
--   SET PERSIST max_execution_time = 30000;
-- Neither server has a read-only default for one login. The grants are what stop a write.

-- Then prove it: hookrail db check
