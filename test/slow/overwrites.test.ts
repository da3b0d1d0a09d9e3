import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isInside } from '../../hooks/paths/paths.ts';
import { allParts } from '../../tools/all-parts.ts';
import { makeRoot, surroundings } from '../support/engine.ts';
import { need, runIn } from '../support/programs.ts';

// Each command really runs in a scratch tree. Every file that loses its content must lie under a fact that says so.

const diff = (from, to, lines) => `--- ${from}\n+++ ${to}\n${lines}\n`;

const tree = {
  a: 'a\n',
  b: 'z\nb\n',
  xaa: 'old piece\n',
  xx00: 'old piece\n',
  'a.bak': 'old backup\n',
  'src/a': 'new a\n',
  'src/deep/c': 'new c\n',
  'out/a': 'old a\n',
  'out/stale': 'stale\n',
  'out/src/a': 'old a\n',
  'out/deep/c': 'old c\n',
  'edit.diff': diff('old/src/a', 'new/src/a', '@@ -1 +1 @@\n-new a\n+newer a'),
  'drop.diff': diff('a/a', '/dev/null', '@@ -1 +0,0 @@\n-a'),
};

/** What comes before `=>` only prepares the tree. */
const losing = `
cp a b
cp a out
cp -t out a
cp -r src out
cp -r src/. out
cp -rT src out
cp --parents src/a out
cp --suffix .bak -b a b
mv a b
mv -n -f a out
install -m 644 a out
install -D --owner "$(id -u)" a b
ln -f a b
ln -sf src/a
rsync -I a b
rsync -rI src out
rsync -rI src/ out
rsync -rIR src/a out
rsync -r --delete src/ out -h
rsync --remove-source-files a copy
tar cf b a
tar -cf t.tar --remove-files src
tar cf t.tar -C src . => tar xf t.tar -C out
tar cf t.tar -C src a => tar xfC t.tar out a
tar cf t.tar src => tar -xf t.tar --strip-components 1 src/a
zip -q t a => zip -q t b
zip -qm t a
zip -qj t src/a => unzip -o t.zip
zip -qr t src => unzip -oj t.zip src/a -d out
zip -qj t src/a => yes | unzip t.zip
gzip a
gzip -r src
gzip -fk -S .bak a
gzip -c b > a.gz => gunzip -f a.gz
xz -c b > a.xz => xz -dfk a.xz
bzip2 a
zstd -q --rm a
zstd -qf a -o b
truncate -s 0 a
truncate --size -1 a
dd if=a of=b
dd if=a of=b oflag=append
dd if=a of=b conv=notrunc
sort -o b b
uniq a b
xxd a b
shuf -o b a
iconv -f utf8 -t utf8 -o b a
tee b < a
sed -i s/a/b/ a
sed -i.bak s/a/b/ a
sed -n 'w b' a
gawk -i inplace '{ print 1 }' a
gawk '{ print > "b" }' a
find src -fprint b
find src -name a -delete
patch -p1 < edit.diff
patch -p2 -d src -i ../edit.diff
patch -p1 -i drop.diff
patch -o b src/a edit.diff
split -l 1 b
csplit b 2
shred a`;

const keeping = `
cp -n a b
ln -s a b
rsync -rI --ignore-existing src/ out
tar cf t.tar -C src a => tar xkf t.tar
tar cf t.tar a => tar tf t.tar
tar cf t.tar a => tar xOf t.tar
zip -qj t src/a => unzip t.zip
zip -qj t src/a => unzip -n t.zip
gzip -k a
gzip -c b > a.gz => gunzip -k a.gz
zstd -q a
truncate -s +1 a
dd if=a of=b oflag=append conv=notrunc
tee -a b < a
gawk '{ print >> "b" }' a
patch --dry-run -p1 < edit.diff
touch a`;

function contentsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();
  return new Map(paths.filter(isFile).map((path) => [path, readFileSync(path, 'latin1')]));
}

/** Returns the files that lost content, and the paths where the facts say that may happen. */
function run(line, context) {
  const [command, setup = ''] = line.split(' => ').reverse();
  for (const part of [command, setup].filter(Boolean)) need(part.replace('yes | ', '').split(' ')[0], context);
  const root = makeRoot(tree);
  runIn(root, 'bash', ['-c', setup]);
  const facts = allParts.shell().describeShell(command, root, surroundings(root));
  const before = contentsIn(root);
  runIn(root, 'bash', ['-c', command]);
  const after = contentsIn(root);
  const destroys = ({ access, existing }) => ['delete', 'move'].includes(access) || (access === 'write' && !existing);
  return {
    lost: [...before].filter(([path, text]) => !after.get(path)?.startsWith(text)).map(([path]) => path),
    foreseen: facts.filter(destroys).map(({ path }) => path.replace(/\/\0.*/, '')),
  };
}

test.for(losing.trim().split('\n'))('%s says what it destroys', (line, context) => {
  const { lost, foreseen } = run(line, context);
  expect(lost).not.toEqual([]);
  expect(lost.filter((path) => !foreseen.some((each) => isInside(path, each)))).toEqual([]);
});

test.for(keeping.trim().split('\n'))('%s overwrites nothing, and says so', (line, context) => {
  const { lost, foreseen } = run(line, context);
  expect(lost).toEqual([]);
  expect(foreseen).toEqual([]);
});
