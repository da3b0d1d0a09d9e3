import { describe, expect, test } from 'vitest';
import { commandOf } from '../../../hooks/report/audit.ts';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const root = makeRoot({ '.env': 'PORT=3000\nSHOP_PASSWORD=plum-river-stone-fox\n' });

/** The command as the log keeps it, then the message. */
function kept(command, tool = 'Bash') {
  const call = { tool, input: { command } };
  const verdict = verdictOn(call, { root });
  return [commandOf(call, verdict), verdict.reason ?? ''];
}

/** `§` stands for the credential, and `⏎` for a line break. */
const lines = (text) => text.trim().replaceAll('\n', '\0').replaceAll('⏎', '\n').split('\0');

const placed = lines(String.raw`
PGPASSWORD=§ psql
DB_PW=§ npm start
export STRIPE_KEY="§ §"
MYSQL_PWD=§ mysql
P=§; mysql -p$P shop
mysql -uroot -p§ shop
mysql -h db \⏎  -u root \⏎  -p§ shop
ssh db "sudo mysql -p'§' shop"
mysql --password=§
psql "host=db password=§"
psql postgres://app:p@ss§@db/shop
redis-cli -u redis://:§@db
redis-cli -a § ping
redis-cli AUTH §
sqlcmd -S db -U sa -P §
sqlplus scott/§@shop
curl -H "Authorization: Bearer §" example.com
curl -H "X-Api-Key: §" example.com
curl -H "Cookie: theme=dark; sid=§" example.com
curl -b sid=§ example.com
curl -u dev:§ example.com
curl -su §: example.com
curl "https://example.com/?access_token=§&a=1"
curl "https://example.com/a?sv=1&sig=§"
curl -d '{"password": "§"}' example.com
curl -d "{\"password\":\"§\"}" example.com
tool --api-key §
vault login §9
twine upload -u dev -p § dist/a.whl
curl "https://example.com/?key=§"
curl -d '<password>§</password>' example.com
doppler secrets set FOO §
neo4j-admin dbms set-initial-password §
python3 -c "user.set_password('§')"
echo "db:5432:shop:app:§" > ~/.pgpass
keytool -list -storepass §
docker login -u dev -p §
echo § | docker login --password-stdin
echo § | sudo -S ls
printf '%s' § | gh auth login --with-token
echo -n dev:§ | base64
docker login --password-stdin <<< §
gh secret set DEPLOY --body §
fly secrets set FOO=§
kubectl create secret generic app --from-literal=foo=§
sshpass -p § ssh db
htpasswd -b users dev §
openssl rsa -passin pass:§ -in a
smbclient -U dev%§ //files/share
psql -c "ALTER ROLE app PASSWORD '§'"
mysql -e "CREATE USER app IDENTIFIED BY '§'"
aws configure set aws_secret_access_key §
npm config set //registry.example.com/:_authToken §
echo "FOO=§" >> .env
sed -i 's/^FOO=.*/FOO=§/' .env
cat > a.txt <<'END'⏎§⏎END
cat <<A <<B⏎one⏎A⏎§⏎B
cat <<'THE END'⏎THE⏎§⏎THE END
psql -c 'SELECT 1'; tool <<END⏎§⏎END
{ cat <<END⏎§⏎END⏎} >> .env
cat <<END⏎§⏎END⏎if then (
`);

const anywhere = lines(`
./deploy.sh §
FOO=§ ./deploy.sh
git clone https://§@example.com/a.git
curl https://hooks.example.com/services/T1/§
node -e "connect('§')"
`);

describe('keeps a credential out of the log and the message', () => {
  const leaks = (form, secret) => kept(form.replaceAll('§', secret)).join().includes(secret);
  test.each(placed)('%s', (form) =>
    expect(['hunter', 'w1nter!Rain'].filter((secret) => leaks(form, secret))).toEqual([]),
  );
  test.each(anywhere)('if it looks like one: %s', (form) => {
    const secrets = [
      'Winter2031rain',
      'hunter2',
      'Maple-Syrup-42',
      'q7Zk2Lw9Xv4Tb8Rm',
      '9f86d081884c7d659a2feaa0c55ad015',
      '3f2b8c1e-7a4d-4e9b-b1c6-5d8e2f7a9c04',
    ];
    expect(secrets.filter((secret) => leaks(form, secret))).toEqual([]);
  });
  test.each(anywhere)('if it is known: %s', (form) => expect(leaks(form, 'plum-river-stone-fox')).toBe(false));
  test('with escapes in it', () => expect(kept(String.raw`mysql -p"one\"two\$"`)[0]).toBe('mysql -p"***"'));
  test('in PowerShell', () =>
    expect(kept(`@'\nhunter\n'@ | Set-Content a.txt`, 'PowerShell')[0]).not.toContain('hunter'));
});

test.each(
  lines(`
mkdir -p src
python3 -m http.server && grep -rn Float32Array src
mysql -P3306 -p shop
PGPASSWORD="$PASSWORD" psql
curl -H "Authorization: Bearer $TOKEN" example.com
docker run -u 1000:1000 -p 80:80 app
git log --grep token
git clone ssh://git@example.com:22/a
git show 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b:src/a.ts
git add src/tokenStore.ts src/sha256Helper.ts
cat /tmp/run-q7Zk2Lw9Xv4Tb8Rm/out
date -u +%Y-%m-%dT%H:%M:%SZ
aws cloudfront get-distribution --id E2QWRUHAPOMQZL
echo "--- secrets ---"; gh secret list
psql <<'END'⏎SELECT 1;⏎END
`),
)('leaves %s', (command) => expect(kept(command)[0]).toBe(command));
