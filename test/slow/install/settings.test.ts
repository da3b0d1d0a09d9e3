import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { removeBlock, writeBlock } from '../../../cli/install/block.ts';
import { mergeSettings, nothing } from '../../../cli/install/settings.ts';
import { wantedSettings } from '../../../cli/install/wanted.ts';
import { isOurHandler, settingsHooks } from '../../../scripts/claude/handlers.ts';
import { scratchProject } from '../../support/project.ts';

const optional = <Model extends Record<string, fc.Arbitrary<unknown>>>(model: Model) =>
  fc.record(model, { requiredKeys: [] });
const text = fc.oneof(fc.string(), fc.constantFrom('日本語', '$&', '"\\', 'Read(.env)', 'Bash(npm test)'));
const list = fc.array(text, { maxLength: 3 });
const groups = fc.array(
  fc.record({ hooks: fc.array(fc.record({ type: fc.constant('command'), command: text }), { maxLength: 2 }) }),
  { maxLength: 2 },
);
const settings = optional({
  env: fc.dictionary(fc.constantFrom('A', 'B', 'hooks'), text),
  hooks: optional({ Stop: groups, PreToolUse: groups, ConfigChange: groups }),
  permissions: optional({ deny: list, allow: list }),
  sandbox: optional({
    enabled: fc.boolean(),
    allowUnsandboxedCommands: fc.boolean(),
    filesystem: optional({ allowRead: list }),
  }),
  model: text,
});

/** Any white space, in turn, after each token. */
function scatter(value: unknown, gaps: string[]): string {
  const tokens = JSON.stringify(value).match(/"(?:[^"\\]|\\.)*"|\w+|./g) ?? [];
  return tokens.map((token, index) => token + gaps[index % gaps.length]).join('');
}

const settingsText = fc
  .tuple(
    fc.constantFrom('', '\uFEFF'),
    fc.oneof(
      fc
        .tuple(settings, fc.constantFrom('', '  ', '    ', '\t'))
        .map(([value, indent]) => JSON.stringify(value, null, indent)),
      fc
        .tuple(settings, fc.array(fc.constantFrom('', ' ', '\n', '\n  ', '\n\n\t'), { minLength: 1 }))
        .map(([value, gaps]) => scatter(value, gaps)),
      { weight: 1, arbitrary: fc.constant('') },
    ),
    fc.constantFrom('', '\n', '\n\n'),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([bom, body, end, eol]) => (bom + body + end).replaceAll('\n', eol));

const wanted = (preset: 'standard' | 'unattended') => wantedSettings('project', { version: 1, preset });

describe('install, then uninstall', () => {
  test('restores any settings file, through any changes of preset', () => {
    const project = scratchProject();
    const file = project.path('settings.json');
    const presets = fc.array(fc.constantFrom('standard' as const, 'unattended' as const), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(settingsText, presets, (original, sequence) => {
        project.write('settings.json', original);
        let record: Parameters<typeof mergeSettings>[2];
        for (const preset of sequence) {
          const step = mergeSettings(file, wanted(preset), record);
          const after = step.change.after ?? '';
          record = step.record;
          project.write('settings.json', after);
          const installed = JSON.parse(after.replace(/^\uFEFF/, ''));
          expect(installed.hooks.PreToolUse.at(-1)).toEqual(settingsHooks('project').PreToolUse?.[0]);
          if (preset === 'unattended') expect(installed.sandbox.enabled).toBe(true);
          const again = mergeSettings(file, wanted(preset), record);
          expect([again.change.after, again.record]).toEqual([after, record]);
        }
        expect(mergeSettings(file, nothing, record).change.after).toBe(original);
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  test('restores any CLAUDE.md', () => {
    const project = scratchProject();
    const file = project.path('CLAUDE.md');
    const pieces = fc.array(fc.constantFrom('# 規則', 'text', '\n', '\r\n', '\t', '\uFEFF', '$&', '<!-- x -->'));
    fc.assert(
      fc.property(pieces, (parts) => {
        project.write('CLAUDE.md', parts.join(''));
        const { change, record } = writeBlock(file, 'one\ntwo\n');
        project.write('CLAUDE.md', change.after ?? '');
        expect(writeBlock(file, 'one\ntwo\n', record).change.after).toBe(change.after);
        expect(removeBlock(file, record)).toMatchObject({ after: parts.join(''), kept: false });
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

test('follows the indentation and line ends of the file', () => {
  const project = scratchProject({ 'settings.json': '{\r\n\t"model": "opus"\r\n}\r\n' });
  const after = mergeSettings(project.path('settings.json'), wanted('standard')).change.after ?? '';
  expect(after).toBe(`${JSON.stringify(JSON.parse(after), null, '\t')}\n`.replaceAll('\n', '\r\n'));
});

test("replaces another release's handler, and keeps the user's handler beside it", () => {
  const old = { type: 'command', command: 'node', args: ['.claude/hooks/hookrail/guard.cjs'] };
  const theirs = { type: 'command', command: 'true' };
  const hooks = { PreToolUse: [{ hooks: [old, theirs] }], PostToolUse: [{ hooks: [old] }] };
  const project = scratchProject({ 'settings.json': JSON.stringify({ hooks }) });
  const after = JSON.parse(mergeSettings(project.path('settings.json'), wanted('standard')).change.after ?? '');
  const ours = settingsHooks('project');
  expect(isOurHandler(old)).toBe(true);
  expect(after.hooks).toEqual({ ...ours, PreToolUse: [{ hooks: [theirs] }, ...(ours.PreToolUse ?? [])] });
});

test('writes no deny rule for a file that the config opens', () => {
  const values = (config: object) =>
    wantedSettings('project', { version: 1, ...config }).entries.map(({ value }) => value);
  expect(values({ rules: { 'secrets/*': 'off' } })).toEqual([]);
  const opened = values({ except: [{ rule: 'secrets/*', path: 'test/credentials.json' }] });
  expect(opened).toContain('Read(~/.ssh/id_rsa)');
  expect(opened).not.toContain('Read(credentials.json)');
});
