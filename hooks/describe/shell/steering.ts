/** The shell itself heeds these, or the user's environment has usually exported them already. */
const steering =
  /^(?:(?:CD|F|AWK|AWKLIB|GCONV_|LOC|MODULE_)?PATH|(?:cd|f|module_)?path|(?:LD|DYLD|BASH|BAT|GIT|GREP|DOCKER|COMPOSE|XDG|PSQL|LESS|RIPGREP|NODE|OPENSSL|SSH|SUDO)_\w*|\w*PAGER|HOME|ZDOTDIR|ENV|SHELL|SHELLOPTS|BASHOPTS|EDITOR|VISUAL|PS4|GLOBIGNORE|POSIXLY_CORRECT|(?:READ)?NULLCMD|LESS\w*|PSQLRC|PGSYSCONFDIR|PGSERVICEFILE|(?:MYSQL|MARIADB)_(?:HOME|GROUP_SUFFIX)|LIB(?:MYSQL|MARIADB)_\w+|SSLKEYLOGFILE|PWD|OLDPWD|argv|commands|functions|aliases)$/;

/** The only variables that a program may be handed and still count as a read. */
const harmless = [
  // A login, whose values the client's description checks.
  /^PG(?:HOST(?:ADDR)?|PORT|USER|DATABASE|PASSWORD|PASSFILE|SERVICE|OPTIONS|CLIENTENCODING|SSL(?:MODE|CERT|KEY|ROOTCERT))$/,
  /^PG(?:TZ|APPNAME|CONNECT_TIMEOUT|DATESTYLE|CHANNELBINDING|GSSENCMODE|TARGETSESSIONATTRS)$/,
  /^(?:MYSQL|MARIADB)_(?:PWD|HOST|TCP_PORT|UNIX_PORT|PORT|USER|PASSWORD|DATABASE)$/,
  // How output looks.
  /^(?:LANG|LANGUAGE|LC_\w+|TZ|TERM|COLUMNS|LINES|IFS|NO_COLOR|FORCE_COLOR|CLICOLOR|TIME_STYLE|CI|DEBUG)$/,
  // Names that people give their own values, and that no program heeds.
  /^(?:\w+_(?:URL|URI|DSN|DATE|ID)|(?:DB|DATABASE|POSTGRES)(?:_\w+)?|[A-Z]|SQL|QUERY|TABLES?|SCHEMA|URL|LIMIT|SINCE|START|END)$/,
  /^(?!\w*(?:proxy|path)$|npm_)[a-z][a-z\d_]*$/,
];

/** Which account, region or cluster is asked, and git's own switches for leaving things alone. */
const choosesTarget =
  /^(?:AWS_(?:(?:DEFAULT_)?(?:PROFILE|REGION)|DEFAULT_OUTPUT)|CLOUDSDK_(?:CORE_PROJECT|COMPUTE_(?:REGION|ZONE))|GH_REPO|TF_WORKSPACE|HELM_(?:NAMESPACE|KUBECONTEXT)|DOCKER_CONTEXT|COMPOSE_PROJECT_NAME|NODE_ENV|REDISCLI_AUTH|SYSTEMD_COLORS|GIT_(?:OPTIONAL_LOCKS|TERMINAL_PROMPT))$/;

/** Whether setting a variable can change which program runs, what it loads, or what it runs in turn. */
export function maySteer(name: string, value: string | string[], isHandedOn: boolean): boolean {
  if (name.endsWith('PAGER') && (value === '' || value === 'cat')) return false;
  // A kubeconfig can name a program to log in with, so only the user's own will do.
  if (name === 'KUBECONFIG') return !/^\/(?:root|(?:home|Users)\/[\w.-]+)\/\.kube\/\w[\w.-]*$/.test(String(value));
  const isDoubted = steering.test(name) || (isHandedOn && !harmless.some((pattern) => pattern.test(name)));
  return isDoubted && !choosesTarget.test(name);
}
