import { fillHoles, splitAtHoles, startsWithHole, variableOf } from '../model/holes.ts';
import type { Place } from '../model/host.ts';
import { isInside } from './paths.ts';
import { isInSaves } from './store.ts';

const example = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)s?(?:$|\.)/;
const sourceOrProse =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|h|cpp|exs?|vue|svelte|tf|mdx?|rst|html|css|snap|svg|webp)$/;
const publicKey =
  /\.(?:pub|crt|cer|csr)$|(?:^|[._-])(?:pub|public|pubkey|publickey|cert|certs|certificate|cacert|chain|fullchain|ca|bundle)(?:[._-]key)?\.(?:pem|key)$/;
const keyFile = /\.(?:pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx)$|^id_(?:rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$/;
const envFile = /^\.env(?:rc)?(?:$|[._~-])|.\.env$|^\.dev\.vars/;
const credentialFile =
  /^\.?(?:credentials|secrets?|client_secrets?(?:[_-].*)?|service[_-]?account(?:[_-]?key)?|application_default_credentials)\.json$|^\.?(?:credentials|secrets)\.(?:ya?ml|toml)$|^(?:\.git-credentials|[._]netrc|\.pgpass|\.htpasswd|\.my\.cnf|\.mylogin\.cnf|\.pypirc|\.vault-token|\.s3cfg|\.secrets|kubeconfig)$/;
const store = /\/\.(?:ssh|aws|gnupg|azure|kube|password-store)(?:\/|$)|\/\.config\/(?:gcloud|op)(?:\/|$)/;
/** These hold no secret, but a change to one can let someone in. */
const settingsInStore = /\/\.ssh\/(?:config(?:\.d\/.*)?|authorized_keys2?|allowed_signers)$|\/\.gnupg\/[\w-]+\.conf$/;
const system =
  /^\/etc\/g?shadow$|^\/proc\/[^/]+\/environ$|^\/(?:var\/)?run\/secrets\/|^\/library\/keychains(?:\/|$)|\/windows\/system32\/config\/(?:sam|security)$/;

/** Below the home folder. A folder counts with all that is in it. */
const toolLogins = `.npmrc .docker/config.json .cargo/credentials .cargo/credentials.toml .gem/credentials .pg_service.conf
.terraform.d/credentials.tfrc.json .composer/auth.json .m2/settings.xml .databrickscfg .fly/config.yml .railway/config.json
.supabase/access-token .cache/huggingface/token .local/share/keyrings`;
const agentLogins = `.codex/auth.json .gemini/oauth_creds.json .gemini/mcp-oauth-tokens.json .qwen/oauth_creds.json
.local/share/opencode/auth.json .factory/auth.json .augment/session.json .pi/agent/auth.json`;
const systemStores =
  'library/keychains library/cookies appdata/local/microsoft/credentials appdata/local/microsoft/vault';

/** Below the folder for programs' settings, which each system has in another place. */
const inSettings = `gh/hosts.yml,github cli/hosts.yml,glab-cli/config.yml,rclone/rclone.conf,doctl/config.yaml,gcloud,
stripe/config.toml,com.vercel.cli/auth.json,netlify/config.json,netlify/config/config.json,composer/auth.json,
configstore/firebase-tools.json,.wrangler/config,postgresql/pgpass.conf,containers/auth.json,sops/age/keys.txt,
github-copilot/hosts.json,github-copilot/apps.json,cursor/auth.json,microsoft/credentials,microsoft/protect,microsoft/vault`;
const settingsFolder =
  /^(?:\.config|\.local\/share|library\/(?:application support|preferences)|appdata\/(?:roaming|local))\//;
const browserLogins = /\/(?:login data|logins\.json|key4\.db|cookies\.sqlite|(?:default|network)\/cookies)$/;

function isLoginInHome(path: string): boolean {
  if (!/^(?:\.|library\/|appdata\/)/.test(path)) return false;
  const isAmong = (inner: string, places: string[]): boolean =>
    places.some((each) => `${inner}/`.startsWith(`${each}/`));
  const setting = path.replace(settingsFolder, '');
  const isProgramLogin = setting !== path && isAmong(setting, inSettings.split(/,\n?/));
  return (
    isProgramLogin ||
    browserLogins.test(path) ||
    isAmong(path, `${toolLogins} ${agentLogins} ${systemStores}`.split(/\s/))
  );
}

/** By its name alone: `.env.local` and `.env.example` both are. */
export function isDotenv(path: string): boolean {
  return envFile.test(path.slice(path.lastIndexOf('/') + 1).toLowerCase());
}

/** The committed model of a secret file, such as `.env.example`. */
export function isExample(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return example.test(name) && !sourceOrProse.test(name) && /(?:^|\.)env|secret|credential|\.vars/.test(name);
}

/** These variables name the folder for programs' settings, wherever it is. */
function withSettingsFolder(path: string, home: string): string {
  const [, start = ''] = startsWithHole(path) ? splitAtHoles(path) : [];
  const isSettings = start && /^(?:(?:LOCAL)?APPDATA|XDG_(?:CONFIG|DATA)_HOME)$/.test(variableOf(start) ?? '');
  return isSettings ? `${home}/.config${path.slice(start.length).replaceAll('\\', '/')}` : path;
}

/**
 * Whether a path holds credentials. A wildcard counts when it is aimed at them: `.env*` and `*.pem` do, `*.json`
 * does not. Names are compared without case, as macOS and Windows do.
 */
export function isSecret(path: string, place: Pick<Place, 'root' | 'home' | 'userDir'>, changing = false): boolean {
  if (isInSaves(path, place)) return true;
  const whole = fillHoles(withSettingsFolder(path, place.home), '_').toLowerCase();
  const start = whole.lastIndexOf('/') + 1;
  const name = whole.slice(start);
  const names = /[*?]/.test(name)
    ? ['', 'x', 'v', 'nv', 'rsa', '.json'].map((fill) => name.replace(/[*?]+/g, fill))
    : [name];
  return names.some((each) => isSecretFile(whole.slice(0, start), each, place, changing));
}

function isSecretFile(folder: string, name: string, place: { root: string; home: string }, changing: boolean): boolean {
  const path = folder + name;
  if (path.includes('/.') && store.test(path))
    return name !== 'known_hosts' && (changing || !(publicKey.test(name) || settingsInStore.test(path)));
  const home = `${place.home.toLowerCase()}/`;
  if (system.test(path) || (path.startsWith(home) && isLoginInHome(path.slice(home.length)))) return true;
  if (
    keyFile.test(name)
      ? isPublic(name)
      : !envFile.test(name) && !credentialFile.test(name) && !isInSecretsFolder(path, place.root)
  )
    return false;
  return !example.test(name) && !sourceOrProse.test(name) && !/\/(?:node_modules|site-packages)\//.test(folder);
}

function isPublic(name: string): boolean {
  return publicKey.test(name) && !/ca[._-]key/.test(name);
}

function isInSecretsFolder(path: string, root: string): boolean {
  if (!path.includes('secrets')) return false;
  // A project that itself lives in a folder named secrets is not all secret, and src/secrets is a module.
  const inProject = path.startsWith(root.toLowerCase()) ? path.slice(root.length) : path;
  if (/\/(?:src|lib|pkg|internal|docs)\/(?:.*\/)?secrets$|\/\.git(?:keep|ignore)$/.test(inProject)) return false;
  return /\/\.?secrets(?:\/|$)/.test(inProject) && !isPublic(path.slice(path.lastIndexOf('/') + 1));
}

const fixture = /(?:^|[/._-])(?:tests?|testing|testdata|specs?|fixtures?|e2e|ci|mocks?)(?:[/._-]|$)/i;

/** It is for tests, going by its name or, in the project, its folders. */
export function isFixture(path: string, { root }: Pick<Place, 'root'>): boolean {
  return fixture.test(path.slice(isInside(path, root) ? root.length : path.lastIndexOf('/')));
}
