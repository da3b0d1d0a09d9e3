/**
 * Each row is a right or a gap: its kind, the object, a detail, the role that holds it, and the role granted to the
 * login that leads there. `me` is the login and every role it inherits from or may switch to.
 */
export const postgresRights = `BEGIN READ ONLY; SET LOCAL search_path = pg_catalog; SET LOCAL jit = off;
WITH login AS (
  SELECT * FROM pg_roles WHERE rolname = session_user
), me AS (
  SELECT r.* FROM pg_roles r, login
  WHERE CASE WHEN login.rolsuper THEN r.oid = login.oid ELSE pg_has_role(login.oid, r.oid, 'MEMBER') END
), ns AS (
  SELECT * FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'
), rel AS (
  SELECT * FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND relpersistence <> 't'
    AND oid <> 'pg_settings'::regclass
), tables AS (
  SELECT * FROM rel WHERE relkind <> 'S' AND NOT relispartition AND relnamespace IN (SELECT oid FROM ns)
), acl(kind, object, owner, entries, privileges, suffix) AS (
  SELECT 'grant', CASE relkind WHEN 'S' THEN 'SEQUENCE ' ELSE 'TABLE ' END || oid::regclass, relowner, relacl,
    '{INSERT,UPDATE,DELETE,TRUNCATE,TRIGGER,USAGE}'::text[], '' FROM rel
  UNION ALL SELECT 'grant', 'TABLE ' || rel.oid::regclass, relowner, attacl, '{INSERT,UPDATE}', format(' (%I)', attname)
    FROM rel JOIN pg_attribute ON attrelid = rel.oid WHERE attacl IS NOT NULL AND NOT attisdropped
  UNION ALL SELECT 'grant', format('SCHEMA %I', nspname), nspowner, nspacl, '{CREATE}', '' FROM ns
  UNION ALL SELECT 'grant', format('DATABASE %I', datname), datdba, datacl, '{CREATE}', '' FROM pg_database
  UNION ALL SELECT 'grant', 'LARGE OBJECT ' || oid, lomowner, lomacl, '{UPDATE}', ''
    FROM pg_largeobject_metadata WHERE lomacl IS NOT NULL
  UNION ALL SELECT 'grant', 'FUNCTION ' || oid::regprocedure, proowner, proacl, '{EXECUTE}', ''
    FROM pg_proc WHERE proname IN ('lo_export', 'lo_import', 'dblink_connect_u')
  UNION ALL SELECT 'maintenance', 'TABLE ' || oid::regclass, relowner, relacl, '{MAINTAIN}', '' FROM rel
  UNION ALL SELECT 'temp', format('DATABASE %I', datname), datdba, coalesce(datacl, acldefault('d', datdba)),
    '{TEMPORARY}', '' FROM pg_database WHERE datname = current_database()
  UNION ALL SELECT 'large-objects', 'FUNCTION lo_creat(integer), lo_create(oid), lo_from_bytea(oid, bytea)', proowner,
    coalesce(proacl, acldefault('f', proowner)), '{EXECUTE}', ''
    FROM pg_proc WHERE proname IN ('lo_creat', 'lo_create', 'lo_from_bytea')
  UNION ALL SELECT 'definer', 'ROUTINE ' || oid::regprocedure, proowner, coalesce(proacl, acldefault('f', proowner)),
    '{EXECUTE}', '' FROM pg_proc WHERE prosecdef AND pronamespace IN (SELECT oid FROM ns)
    AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
  UNION ALL SELECT 'future-grant', format('FOR ROLE %s%s', defaclrole::regrole,
    ' IN SCHEMA ' || nullif(defaclnamespace, 0)::regnamespace), defaclrole, defaclacl,
    '{INSERT,UPDATE,DELETE,TRUNCATE}', '' FROM pg_default_acl WHERE defaclobjtype = 'r'
), found(kind, object, detail, holder) AS (
  SELECT kind, object, string_agg(DISTINCT privilege_type || suffix, ', '), grantee FROM acl, aclexplode(entries)
    WHERE privilege_type = ANY (privileges) AND grantee <> owner AND (grantee = 0 OR grantee IN (SELECT oid FROM me))
    GROUP BY kind, object, grantee
  UNION ALL SELECT 'attribute', '', name, oid FROM me, LATERAL (VALUES ('SUPERUSER', rolsuper),
    ('CREATEROLE', rolcreaterole), ('CREATEDB', rolcreatedb), ('REPLICATION', rolreplication)) AS a(name, isset)
    WHERE isset AND (name = 'SUPERUSER' OR NOT rolsuper)
  UNION ALL SELECT CASE WHEN rolname ~ 'write|execute' THEN 'writing-role' ELSE 'server-role' END, '', '', oid FROM me
    WHERE rolname IN ('pg_write_all_data', 'pg_write_server_files', 'pg_execute_server_program', 'pg_signal_backend',
      'pg_read_server_files', 'pg_read_all_data', 'pg_maintain', 'pg_create_subscription')
  UNION ALL SELECT DISTINCT 'owner', CASE WHEN dbid = 0 OR datname = current_database()
      THEN pg_describe_object(classid, objid, 0) ELSE format('objects in database %I', datname) END, '', refobjid
    FROM pg_shdepend LEFT JOIN pg_database d ON d.oid = dbid
    WHERE deptype = 'o' AND refobjid IN (SELECT oid FROM me) AND classid <> 'pg_default_acl'::regclass
      AND NOT (classid = 'pg_class'::regclass AND objid IN (SELECT oid FROM pg_class WHERE relpersistence = 't'))
  UNION ALL SELECT 'row-security', oid::regclass::text, '', NULL FROM tables
    WHERE relrowsecurity AND row_security_active(oid) AND current_setting('row_security')::bool
  UNION ALL SELECT 'unreadable', min(oid::regclass::text), count(*)::text, NULL FROM tables
    WHERE NOT (has_schema_privilege(relnamespace, 'USAGE') AND has_any_column_privilege(oid, 'SELECT'))
    HAVING count(*) > 0
  UNION ALL SELECT 'no-timeout', '', '', NULL WHERE current_setting('statement_timeout') = '0'
  UNION ALL SELECT 'no-read-only-default', '', '', NULL
    WHERE NOT current_setting('default_transaction_read_only')::bool AND NOT pg_is_in_recovery()
  UNION ALL SELECT 'login', current_database(), CASE WHEN pg_is_in_recovery() THEN 'standby' ELSE '' END, oid FROM login
)
SELECT json_build_array(kind, object, detail, CASE holder WHEN 0 THEN 'PUBLIC' ELSE holder::regrole::text END,
  (SELECT string_agg(DISTINCT roleid::regrole::text, ', ') FROM pg_auth_members, login
    WHERE member = login.oid AND CASE WHEN holder IN (0, login.oid) THEN false
      ELSE pg_has_role(roleid, holder, 'MEMBER') END))
FROM found ORDER BY kind, object;
ROLLBACK;`;
