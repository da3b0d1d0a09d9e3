-- A read-only login for the database {{database}}, on MySQL or MariaDB.
-- Review this, then run it with the mysql client as an administrator. Give the login to the analyst and to nothing else.

-- '%' is any host: narrow it if you can. Only MariaDB runs the time limit in the comment.
CREATE USER {{role}}@'%' /*M! WITH MAX_STATEMENT_TIME 30 */ ACCOUNT LOCK;

-- A grant on the database cannot leave a column out. So where there are credentials, or columns of hideColumns,
-- each present table is granted by itself, without those. The procedure is dropped again below.
USE {{database}};
DELIMITER //
CREATE PROCEDURE hookrail_grants(reader text CHARSET utf8mb4)
BEGIN
  DECLARE relation, visible longtext CHARSET utf8mb4;
  DECLARE has_hidden, any_hidden, done boolean DEFAULT false;
  DECLARE relations CURSOR FOR
    SELECT relation_name, group_concat(if(hidden, NULL, quoted_name)), max(hidden), max(max(hidden)) OVER () FROM (
      SELECT relation_name, quoted_name, {{hidden}} AS hidden
      FROM (SELECT concat('`', replace(table_name, '`', '``'), '`') AS relation_name,
          concat('`', replace(column_name, '`', '``'), '`') AS quoted_name,
          lower(table_name) AS table_name, lower(column_name) AS column_name
        FROM information_schema.columns WHERE table_schema = database()) AS names) AS verdicts
    GROUP BY relation_name;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = true;
  SET SESSION group_concat_max_len = 1000000;
  OPEN relations;
  FETCH relations INTO relation, visible, has_hidden, any_hidden;
  WHILE any_hidden AND NOT done DO
    IF visible IS NOT NULL THEN
      SET @grant = concat('GRANT SELECT', if(has_hidden, concat(' (', visible, ')'), ', SHOW VIEW'),
        ' ON ', relation, ' TO ', reader);
      PREPARE grant_statement FROM @grant;
      EXECUTE grant_statement;
    END IF;
    FETCH relations INTO relation, visible, has_hidden, any_hidden;
  END WHILE;
  IF NOT any_hidden THEN
    -- This covers present and future tables. In a GRANT, _ and % are wildcards unless a backslash comes first.
    -- If MySQL runs with partial_revokes, they are not: remove the backslashes.
    GRANT SELECT, SHOW VIEW ON {{databasePattern}}.* TO {{role}}@'%';
  END IF;
END //
DELIMITER ;
CALL hookrail_grants({{accountText}});
DROP PROCEDURE hookrail_grants;

-- The login is locked until you give it a password:
--   ALTER USER {{role}}@'%' IDENTIFIED BY 'choose a password' ACCOUNT UNLOCK;

-- MySQL has no time limit for one login. This one affects every login's SELECTs:
--   SET PERSIST max_execution_time = 30000;
-- Neither server has a read-only default for one login. The grants are what stop a write.

-- Then prove it: hookrail db check
