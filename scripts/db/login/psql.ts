import { type DatabaseUrl, hostAndPort } from '../connection/database-url.ts';

/** libpq refuses any other parameter, and drivers add their own: `schema`, `pgbouncer`, `connection_limit`. */
const libpqParameter = new RegExp(
  `^(${[
    'host|hostaddr|port|dbname|user|password|passfile|service|options|connect_timeout|client_encoding|replication',
    '(fallback_)?application_name|keepalives\\w*|tcp_user_timeout|target_session_attrs|load_balance_hosts',
    'ssl(mode|negotiation|compression|cert|certmode|key|password|rootcert|crl|crldir|sni)|ssl_m(in|ax)_protocol_version',
    'channel_binding|require_auth|requirepeer|gss(encmode|lib|delegation)|krbsrvname',
  ].join('|')})$`,
);

/** The value for `psql --dbname`. It holds no password: that goes in PGPASSWORD. */
export function connectionString(url: DatabaseUrl): string {
  const hosts = url.hosts.split(',').map(hostAndPort);
  const ssl = url.parameters.get('ssl');
  const settings: Record<string, string | undefined> = {
    host: hosts.map(([host]) => host).join(','),
    port: hosts.map(([, port]) => port).join(','),
    user: url.user,
    dbname: url.database,
    connect_timeout: '10',
    sslmode: ssl && /^(true|1|require)$/.test(ssl) ? 'require' : undefined,
    ...Object.fromEntries([...url.parameters].filter(([name]) => libpqParameter.test(name) && !/password/.test(name))),
    client_encoding: 'UTF8',
  };
  // node-postgres's word for "encrypt, and trust any certificate".
  if (settings.sslmode === 'no-verify') settings.sslmode = 'require';
  return Object.entries(settings)
    .flatMap(([name, value]) => (value ? `${name}='${value.replace(/['\\]/g, '\\$&')}'` : []))
    .join(' ');
}
