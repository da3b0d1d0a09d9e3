import { describe, expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const powerShell = (command) => ({ tool: 'PowerShell', input: { command } });

describe('script files', () => {
  const clean = 'param(\n  [string]$Dir = "$PSScriptRoot\\..\\dist"\n)\nRemove-Item $Dir -Recurse -Force\n';
  const root = makeRoot({
    'tools/clean.ps1': clean,
    'tools/saved-by-notepad.ps1': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
    'tools/utf-16.ps1': Buffer.from(`\ufeff${clean}`, 'utf16le'),
    'worked-out.ps1': '$dir = git rev-parse --git-path cache\nRemove-Item $dir -Recurse\n',
    'lib.ps1': '. $PSScriptRoot\\lib.ps1\nfunction Wipe($dir) { ri -r $dir }\nfunction Unused { ri -r ~ }\n',
    'again.ps1': '.\\again.ps1\npwsh -File again.ps1\ngit push -f\n',
    'clean.bat':
      '@echo off\r\nrem rd /s /q C:\\\r\nset "OUT=%~dp0dist"\r\nif exist "%OUT%" (\r\n  rd /s /q "%OUT%"\r\n)\r\n',
    'wipe.cmd': '@rd /s /q "%~1\\"\r\n',
    'block.bat': 'if exist dist (\n  set OUT=dist\n  rd /s /q %OUT%\\\n)\n',
    'delayed.bat': 'if exist dist (\n  set OUT=dist\n  rd /s /q !OUT!\\\n)\n',
    'loop.bat': 'for %%d in (dist .git) do (\n  rd /s /q "%%~d"\n)\n',
  });
  test.each([
    ['./tools/clean.ps1', undefined],
    ['pwsh tools/clean.ps1 ~', 'files/root-or-home'],
    ['powershell -File tools/saved-by-notepad.ps1', undefined],
    ['powershell -File tools/saved-by-notepad.ps1 -Dir .', 'files/project'],
    ['powershell -File tools/utf-16.ps1 -Dir .', 'files/project'],
    [powerShell('& .\\tools\\clean.ps1 -d $HOME'), 'files/root-or-home'],
    [powerShell('cd tools; . .\\clean.ps1'), undefined],
    [powerShell('. .\\lib.ps1; Wipe dist'), undefined],
    [powerShell('Import-Module .\\lib.ps1; Wipe dist; Wipe .'), 'files/project'],
    ['./worked-out.ps1', undefined],
    ['cp worked-out.ps1 mine.ps1; ./mine.ps1', 'files/unknown-target'],
    ['./again.ps1', 'git/force-push'],
    ['./clean.bat', undefined],
    ['cmd /c wipe dist', undefined],
    ['cmd /c wipe', 'files/root-or-home'],
    [powerShell('.\\wipe.cmd ..'), 'files/project'],
    ['cmd /c call block.bat', 'files/unknown-target'],
    ['cmd /c delayed.bat', undefined],
    ['cmd /c loop.bat', 'files/git-history'],
  ])('%j', (call, rule) => expect(verdictOn(call, { root }).rule).toBe(rule));
});

test.each([
  ['git fetch; robocopy empty .. /mir', 'robocopy empty .. /mir'],
  ['git fetch\ngit push -f\ngit status', 'git push -f'],
  ['git fetch; Remove-Item -Recurse (Join-Path $HOME .); git status', 'Remove-Item -Recurse (Join-Path $HOME .)'],
])('a denial names the statement at fault in %j', (command, part) => {
  expect(verdictOn(powerShell(command)).reason.split('\n')[0].split(': ')[1]).toBe(part);
});

test('a custom rule finds a cmdlet under any alias', () => {
  const config = { custom: [{ id: 'keep', decision: 'deny', command: 'remove-item' }] };
  expect(verdictOn(powerShell('ri a.txt'), { config }).rule).toBe('custom/keep');
});

test.each([
  ['cmd inside cmd', `${'cmd /c '.repeat(200)}dir`],
  ['a text that doubles', `$a = 'xx'; ${'$a = "$a$a"; '.repeat(60)}`],
  ['a file that doubles', `'x' > a; ${'gc a, a > a; '.repeat(40)} gc a | psql`],
  ['a text that runs itself', "$a = 'iex $a'; iex $a"],
])('%s is over a limit', (_, command) => expect(verdictOn(powerShell(command)).rule).toBe('hookrail/limit'));

test('a big file is read only for a program that needs its text', () => {
  const files = { 'big.log': 'x'.repeat(9 * 1024 * 1024) };
  expect(verdictOn(powerShell('$log = Get-Content big.log; gc big.log | % { $_ }'), { files }).decision).toBe('pass');
});
