import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { makeRoot, surroundings, verdictOn } from '../../support/engine.ts';

/** `SHOW` becomes a native program that only prints its arguments. This is PowerShell on Linux, not Windows. */
const lines = String.raw`
SHOW "rd /s /q \"C:\x y\""
$a = 'A'; SHOW "rd /s /q \"$a\""
$a = 'A'; SHOW $a\b "$a"\b $($a)\b ($a)\b x$a.b x$($a)y $a$a $a+b $a/b.c "$a.b" "$a[0]"
SHOW a"b c"d 'a'b a=b a#b a@b +main --format=x -n 5 # comment
SHOW "a""b" 'a''b' '$a' a<# no comment #>
SHOW a <# comment #> b
$a = 'x', 'y z'; SHOW $a
$a = @('x'); $a += 'y'; SHOW $a
$a = 'x'; $a += '\y'; SHOW $a
$a='x';$B=$A+'/y';SHOW $b
$home = 'elsewhere'; SHOW $home
$env:SOME = 'x'; SHOW $env:SOME/y "$env:SOME"
$a = $null; SHOW "$a\*"
SHOW (Join-Path $HOME 'a b') (Join-Path -ChildPath b -Path a) (Join-Path a b c)
SHOW (Split-Path /a/b/c) (Split-Path /a/b/c -Leaf) (Split-Path -Parent /a/b/c)
SHOW $PWD.Path (Get-Location).Path "$(Resolve-Path ..)"
SHOW ([IO.Path]::Combine('a', 'b')) ([System.IO.Path]::GetFullPath('/a/../b'))
foreach ($i in 'a', 'b') { SHOW $i }
'a', 'b' | % { SHOW "x$_" $PSItem }
function f($a, $b = 'B') { SHOW $a $b }; f 1; f -b 2 -a 3; f -b 4 5
function g { param([switch]$Deep, [string]$Dir) SHOW $Dir "$Deep" }; g -De x; g -Di y -Deep:$false
function h { $a = 'inner' }; $a = 'outer'; h; SHOW $a
function k { return 'a' }; SHOW (k)
$p = 'printf'; & $p '<%s>' a
$a = 'A'; Invoke-Expression 'printf "<%s>" $a'
try { SHOW a } finally { SHOW b }
$a = if ($true) { 'x' }; SHOW $a
`
  .trim()
  .split('\n')
  .concat('SHOW a `\n b`$c "d`"e`tf"', '$a = \'A\'; SHOW @"\n"$a"\nb\n"@ @\'\n$a\n\'@', "$a = 'x',\n 'y'\nSHOW ${a}");

const root = makeRoot();
const env = { ...process.env, HOME: surroundings(root).place.home, POWERSHELL_TELEMETRY_OPTOUT: '1' };
const pwsh = (...args) => spawnSync('pwsh', ['-NoProfile', ...args], { cwd: root, env, encoding: 'utf8' });
const textOf = (line) => line.replaceAll('SHOW', "printf '<%s>'");

describe.skipIf(pwsh('-Version').status !== 0)('a program gets the words that PowerShell gives it', () => {
  let printed = [];
  beforeAll(() => {
    writeFileSync(`${root}/lines.ps1`, lines.map((line) => `& {\n${textOf(line)}\n}\nprintf '~~~'\n`).join(''));
    printed = pwsh('-File', 'lines.ps1').stdout.split('~~~');
  });
  test.each(lines.map((line, index) => [line, index]))('%s', (line, index) => {
    const { facts } = verdictOn({ tool: 'PowerShell', input: { command: textOf(line) } }, { root });
    const runs = facts.filter((fact) => fact.kind === 'run' && fact.words[0] === 'printf');
    expect(runs.flatMap(({ words }) => words.slice(2).map((word) => `<${word}>`)).join('')).toBe(printed[index]);
  });
});
