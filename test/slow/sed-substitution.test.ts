import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { substituted } from '../../hooks/describe/programs/files/sed-substitution.ts';

const text = '{\r\n  "version": "1.2.0",\n  "a+b": "^1.2.0 (a|b) $1 [x]?",\n\n"aab": "a/b"}';
const joined = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((each) => each.join(''));
const patterns = joined(
  ...String.raw`a b 1 " . .* * + ? ^ $ \. \/ \^ \+ \w [0-9] [^"]* ( ) \( \) (a*) \(.*\) | { [ ]`.split(' '),
);
const replacements = joined(...String.raw`x 0 & \& \1 $ $1 \$ \/ \\ \n \U`.split(' '));

test('where a substitution is told, sed gives the same text', () => {
  let told = 0;
  const scripts = fc.tuple(fc.constantFrom('', '2'), patterns, replacements, fc.constantFrom('', 'g'), fc.boolean());
  for (const [line, pattern, replacement, flag, isExtended] of fc.sample(scripts, 3000)) {
    const script = `${line}s/${pattern}/${replacement}/${flag}`;
    const ours = substituted(script, isExtended, text);
    if (ours === undefined) continue;
    const { status, stdout } = spawnSync('sed', [...(isExtended ? ['-E'] : []), script], { input: text });
    // A script that sed refuses changes nothing.
    if (status === 0) expect(ours, `${isExtended ? '-E ' : ''}${script}`).toBe(String(stdout));
    told++;
  }
  expect(told).toBeGreaterThan(200);
}, 120_000);
