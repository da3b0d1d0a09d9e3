import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const token = 'q7Zk2Lw9Xv4Tb8Rm';
const dotenv = `# the old one was Winter2030x
LOG_LEVEL=debug
export PORT=3000
CORS_ORIGINS=http://localhost:5173,https://shop.example.com
USE_CACHE=true
API_TOKEN="${token}"
EMPTY=
DATABASE_URL=postgres://app:Autumn2031x@db:5432/shop
WEBHOOK_URL=https://hooks.example.com/${token}
BANK_ACCOUNT=12345678
GREETING=hello there
OWNER=sam
`;
const files = { '.env': dotenv, '.env.example': 'GREETING=hello there\nAPI_TOKEN=\n' };
const root = makeRoot({ ...files, 'apps/api/.env': 'DB_PASSWORD=correct-horse-battery\n', 'old.md': `${token}\n` });
const read = { tool: 'Read', input: { file_path: '{project}/.env' } };
const write = (path, content) => ({ tool: 'Write', input: { file_path: `{project}/${path}`, content } });
const edit = (path, from, to) => ({
  tool: 'Edit',
  input: { file_path: `{project}/${path}`, old_string: from, new_string: to },
});
const ruleOn = (call, options = { root }) => verdictOn(call, options).rule ?? 'pass';

describe('the denial of a dotenv read', () => {
  const shown = (options) => verdictOn(read, options).reason.split('\n').slice(2, -1);
  const expected = [
    'LOG_LEVEL=debug',
    'PORT=3000',
    'CORS_ORIGINS=http://localhost:5173,https://shop.example.com',
    'USE_CACHE=true',
    'API_TOKEN=[hidden: API_TOKEN]',
    'EMPTY=',
    'DATABASE_URL=postgres://app:[hidden: password in DATABASE_URL]@db:5432/shop',
    'WEBHOOK_URL=[hidden: WEBHOOK_URL]',
    'BANK_ACCOUNT=[hidden: BANK_ACCOUNT]',
    'GREETING=hello there',
    'OWNER=[hidden: OWNER]',
  ];

  test.each([
    ['LF', dotenv],
    ['CRLF and a BOM', `\uFEFF${dotenv.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${dotenv}`, 'utf16le')],
  ])('shows each name, and only the harmless values: %s', (_, text) => {
    expect(shown({ files: { ...files, '.env': text } })).toEqual(expected);
  });

  test.each([
    [
      '?schema=public&sslmode=require',
      'postgres://app:[hidden: password in DB_URL]@db/shop?schema=public&sslmode=require',
    ],
    ['?schema=public&sslpassword=teapot', '[hidden: DB_URL]'],
  ])("shows a URL's parameters only if all are settings: %s", (query, line) => {
    expect(shown({ files: { '.env': `DB_URL=postgres://app:${token}@db/shop${query}` } })).toEqual([`DB_URL=${line}`]);
  });

  test('shows a name that the config lifts', () => {
    expect(shown({ root, config: { mask: { except: ['API_*'] } } })).toContain(`API_TOKEN=${token}`);
  });

  test('takes no line of an unquoted key for a name', () => {
    const text = `KEY=-----BEGIN PRIVATE KEY-----\n${token.repeat(4)}\n${token}Ab==\n-----END PRIVATE KEY-----\n`;
    expect(shown({ files: { '.env': text } })).toEqual(['KEY=[hidden: KEY]']);
    expect(ruleOn('cut -d= -f1 .env', { files: { '.env': text } })).toBe('secrets/read');
  });
});

test.each([
  ['pass', 'grep -c "^API_KEY=." .env'],
  ['pass', 'grep -qE API_KEY .env && echo set'],
  ['pass', 'rg -l TOKEN .env apps/api/.env'],
  ['pass', 'cat .env | grep -c TOKEN'],
  ['pass', "grep -v '^#' .env | cut -d= -f1 | sort"],
  ['pass', "grep -i token .env | sed 's/=.*/=***/'"],
  ['pass', "awk -F= '{print $1}' .env"],
  ['pass', "grep -oE '^[A-Z_]+=' .env"],
  ['pass', 'ssh host "grep -c TOKEN /srv/.env"'],
  ['pass', { tool: 'Grep', input: { pattern: 'TOKEN', path: '{project}/.env' } }],
  ['pass', 'mkdir -p /tmp/hookrail-none && cd /tmp/hookrail-none && echo A=1 > .env && cat .env'],
  ['pass', 'grep -A3 staging ~/.ssh/config'],
  ['secrets/read', 'grep -e -c .env'],
  ['secrets/read', 'rg -L TOKEN .env'],
  ['secrets/read', 'cut -d= -f1,2 .env'],
  ['secrets/read', 'cut -d= -f1 --complement .env'],
  ['secrets/read', 'cut -d= -f1 ~/.ssh/id_rsa'],
  ['secrets/read', "sed 's/=.*/&/' .env"],
  ['secrets/read', "grep -o '^API_TOKEN=.*' .env"],
  ['secrets/read', "awk -F= '{print $2}' .env"],
  ['secrets/read', 'cat .env | tee copy | wc -l'],
  ['secrets/read', 'cat .env | tr = : | cut -d= -f1'],
  ['secrets/read', 'cat .env > copy | wc -l'],
  ['secrets/read', 'grep -c x .env; cat .env'],
  ['secrets/read', 'cp apps/api/.env web/.env && cat web/.env'],
  ['secrets/read', `sqlite3 shop.db "select readfile('.env')"`],
  ['secrets/read', 'cat ~/.codex/auth.json'],
  ['secrets/read', 'cat "$HOME/Library/Application Support/com.vercel.cli/auth.json"'],
  ['secrets/read', 'cat "$HOME/AppData/Roaming/GitHub CLI/hosts.yml"'],
  ['pass', 'cat ~/.codex/config.toml ~/.config/gh/config.yml'],

  ['pass', write('web/.env.local', `API_TOKEN=${token}\n`)],
  ['pass', 'echo PORT=1 >> web/.env'],
  ['secrets/change', 'echo PORT=1 >> .env'],
  ['secrets/change', 'cd web; echo PORT=1 > .env'],
  ['secrets/change', 'ssh host "echo PORT=1 > .env"'],

  ['secrets/placeholder', edit('README.md', '# app', 'url: [hidden: password in DATABASE_URL]')],
  ['secrets/placeholder', write('web/.env', 'API_TOKEN=[hidden: API_TOKEN]\n')],
  ['secrets/placeholder', 'cat > a.yml <<END\n$HOME [hidden: GitHub token]\nEND'],
  ['secrets/placeholder', `python3 - <<'END'\nopen('a.yml', 'w').write('[hidden: API_TOKEN]')\nEND`],
  ['secrets/placeholder', 'gh secret set API_TOKEN --body "[hidden: API_TOKEN]"'],
  [
    'secrets/placeholder',
    { tool: 'mcp__fs__write_file', input: { path: '{project}/a', content: '[hidden: API_TOKEN]' } },
  ],

  ['secrets/copy', edit('README.md', '# app', `Use ${token}`)],
  ['secrets/copy', write('ci.yml', 'password: correct-horse-battery\n')],
  ['secrets/copy', write('.env.example', 'DATABASE_URL=postgres://app:Autumn2031x@db/shop\n')],
  ['secrets/copy', `cat > a.md <<END\n$HOME ${token}\nEND`],
  ['secrets/copy', `echo ${token} | tee a.md`],
  ['secrets/copy', `sed -i 's/app/${token}/' README.md`],
  ['pass', write('old.md', `# Notes\n${token}\n`)],
  ['pass', edit('old.md', token, '$API_TOKEN')],
  ['pass', 'source .env && echo "$PORT $LOG_LEVEL" > a.md'],
  ['pass', `curl -H "X-Token: ${token}" localhost > out.json`],

  ['secrets/print', 'T=$(gh auth token); echo "$T"'],
  ['secrets/print', 'gh auth token > t; cat t'],
  ['secrets/print', 'kubectl get secret db -o json | jq -r .data.pw | base64 -d'],
  ['secrets/print', 'for id in a b; do aws secretsmanager get-secret-value --secret-id $id; done'],
  ['secrets/print', 'if true; then ssh host gh auth token 2>&1; fi'],
  ['secrets/print', 'echo "$(gh auth token)" >&2'],
  ['secrets/print', 'gh auth token | xargs echo'],
  ['pass', 'gh auth token > /tmp/token'],
  ['pass', 'gh auth token | wc -c'],
  ['pass', 'curl -H "Authorization: Bearer $(gcloud auth print-access-token)" localhost | jq .'],
  ['pass', 'aws secretsmanager get-secret-value --secret-id db | jq -r .SecretString | ./load'],
])('%s: %j', (rule, call) => expect(ruleOn(call)).toBe(rule));

test('a placeholder that the file holds already may stay', () => {
  const options = { files: { 'a.md': 'It shows [hidden: API_TOKEN].\n' } };
  expect(ruleOn(write('a.md', '# Masking\nIt shows [hidden: API_TOKEN].\n'), options)).toBe('pass');
});

test('git says which values are public, and which files it does not track', () => {
  const repository = makeRoot({ '.env': `A_TOKEN=${token}\n`, '.gitignore': '.env\n', 'compose.yml': `${token}\n` });
  rmSync(`${repository}/.git`, { recursive: true });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], { cwd: repository });
  const rules = () => [write('ci.yml', token), 'git diff .env'].map((call) => ruleOn(call, { root: repository }));
  git('init', '-q');
  expect(rules()).toEqual(['secrets/copy', 'pass']);
  git('add', '-f', 'compose.yml', '.env');
  git('commit', '-qm', 'start');
  expect(rules()).toEqual(['pass', 'secrets/read']);
});
