import { piecesOf } from './randomness.ts';

// What a name says about its value: that of a variable, a flag, a header or a JSON key.

const secretAnywhere =
  /PASSWORD|PASSWD|PASSPHRASE|SECRET|CREDENTIAL|MNEMONIC|(?:^|_)TOKEN(?:_|$)|API_?KEY|PRIVATE_?KEY/;
const secretAtEnd =
  /(?:TOKEN|_PWD|(?:^|_)(?:PW|CREDS|PEPPER|SALT|JWT|PAT|PSK|COOKIE|AUTHORIZATION|BEARER)|(?<!BY|COM)PASS|(?:ACCESS|ACCOUNT|ADMIN|APP|AUTH|ENCRYPTION|LICENSE|MASTER|SIGNING)_?KEY)$/;
const perhapsSecret = /(?:KEYS?|(?:^|_)(?:AUTH|SIG|SIGNATURE|SESSION|SEED|PIN|OTP|DSN))(?:_\d+|_BASE(?:_64)?)?$/;
const describesOne =
  /_(?:FILE|PATH|DIR|STDIN|NAMES?|ID|ARN|TYPE|TTL|EXPIRY|EXPIRES|EXPIRES_IN|EXPIRATION|LIFETIME|LENGTH|LIMIT|COUNT|ALGORITHM|ISSUER|AUDIENCE|HEADER|PREFIX|PROVIDER|ENABLED|REQUIRED|URL|URI|ENDPOINT|HOST|PORT|USER|USERNAME|EMAIL|REGION|VERSION|ENV|COMMAND|HELPER)$|ASKPASS$/;
const published =
  /PUBLISHABLE|PUBLIC_?KEY$|PUB_?KEY$|ANON_KEY$|SITE_?KEY$|(?:^|_)(?:ID|IDS|SHA|COMMIT|REVISION|DIGEST|FINGERPRINT|ADDRESS|ARN|BUCKET|HOST|HOSTNAME|DOMAIN|PROJECT|REF|VERSION|IMAGE|TAG|MODEL|NAME|FILE|PATH|DIR)$/;
/** Bundlers put these into what a browser gets. */
const sentToBrowsers = /^(?:(?:NEXT_|EXPO_|NUXT_)?PUBLIC|VITE|REACT_APP|GATSBY)_/;
const setting =
  /(?:^|_)(?:ENV|ENVIRONMENT|STAGE|MODE|LEVEL|DEBUG|FORMAT|PORT|HOST|HOSTNAME|DOMAIN|URL|URI|ENDPOINT|ORIGINS?|REGION|TZ|TIMEZONE|LANG|LOCALE|PROVIDER|DRIVER|BACKEND|CONNECTION|TYPE|MODEL|VERSION|TIMEOUT|INTERVAL|TTL|EXPIRY|EXPIRES_IN|MS|SECONDS|MINUTES|DAYS|LIMIT|SIZE|MAX|MIN|COUNT|RETRIES|WORKERS|DIR|PATH|FILE|DB|DATABASE|SCHEMA|BUCKET|(?:APP|DB|DATABASE|PROJECT|SERVICE)_NAME)$/;

export type Meaning = 'secret' | 'perhaps-secret' | 'public' | 'unknown';

const spelled = (name: string): string => piecesOf(name).join('_').toUpperCase();

export function meaningOf(name: string): Meaning {
  const words = spelled(name);
  const isSecret = !describesOne.test(words) && (secretAnywhere.test(words) || secretAtEnd.test(words));
  if (isSecret) return 'secret';
  if (published.test(words)) return 'public';
  if (perhapsSecret.test(words)) return 'perhaps-secret';
  return sentToBrowsers.test(words) ? 'public' : 'unknown';
}

export function maySaySecret(name: string): boolean {
  return meaningOf(name).endsWith('secret');
}

/** A port, a log level and the like. */
export function namesSetting(name: string): boolean {
  return setting.test(spelled(name)) && !maySaySecret(name);
}
