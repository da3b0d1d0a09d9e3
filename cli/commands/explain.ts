import { pathFields, shellTools } from '../../hooks/describe/tools.ts';
import { judge } from '../../hooks/judge.ts';
import type { Call } from '../../hooks/model/call.ts';
import type { Fact } from '../../hooks/model/facts.ts';
import { isRemoval } from '../../hooks/model/facts.ts';
import { showHoles } from '../../hooks/model/holes.ts';
import type { Host } from '../../hooks/model/host.ts';
import { isRecord, parseJson } from '../../hooks/model/json.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { strength, type Verdict } from '../../hooks/model/verdict.ts';
import { listPaths } from '../../hooks/model/wording.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { redact } from '../../hooks/report/redact.ts';
import { typedCredentials } from '../../hooks/report/typed-credentials.ts';
import { runLinter } from '../../scripts/node/linter.ts';
import { previewSave } from '../../scripts/saves/calls.ts';
import { gitAnswers } from '../../scripts/saves/discards.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { realSite, type Site } from '../../scripts/site/site.ts';
import { surroundingsAt } from '../../scripts/site/surroundings.ts';
import { guardParts as parts, workingFolder } from '../context.ts';
import { findInstalls } from '../self-test/installs.ts';

interface Options {
  cwd: string;
  tool: string;
  agent?: string;
  json?: boolean;
}

function inputOf(tool: string, text: string): Record<string, unknown> {
  if (shellTools.includes(tool)) return { command: text };
  const json = text.trimStart().startsWith('{') ? parseJson(text, 'The input') : undefined;
  if (isRecord(json)) return json;
  const field = tool.startsWith('mcp__') ? 'sql' : tool === 'Grep' ? 'path' : pathFields[tool]?.[0];
  if (!field)
    throw new UserError(
      `Give the input of ${tool} as JSON, or use one of: ${[...shellTools, ...Object.keys(pathFields), 'Grep'].join(', ')}.`,
    );
  return { [field]: text };
}

function detailsOf(fact: Fact): (string | false | undefined)[] {
  switch (fact.kind) {
    case 'run':
      return fact.words;
    case 'file':
      return [fact.access, isRemoval(fact) && fact.extent, fact.path, fact.real && `-> ${fact.real}`];
    case 'git':
      return [fact.action, ...(fact.action === 'discard' ? fact.paths : ['in', fact.repository])];
    case 'inspect':
      return [fact.subject];
    case 'resource':
      return [fact.action, fact.type];
    case 'sql':
      return [`${fact.effect}:`, fact.statement];
    case 'connection':
      return [fact.engine, fact.target];
    case 'package':
      return [fact.action, ...fact.names];
    case 'agent':
      return [fact.type, fact.name];
    case 'unknown':
      return [fact.reason];
    default:
      return [fact.action];
  }
}

function judgeAt(site: Site, call: Call): { verdict: Verdict; files: string[]; site: Site } {
  const answers = gitAnswers();
  const host = { ...nodeFiles, parts, lint: runLinter.bind(null, site.root), git: () => answers };
  const real = realSite(site, host);
  const around = surroundingsAt(real, host, process.env.TMPDIR);
  const judgeWith = (gapsIn?: Host['gapsIn']): Verdict => judge(call, { ...around, host: { ...host, gapsIn } });
  return { ...previewSave(judgeWith(), around, judgeWith), site: real };
}

export function run(text: string, options: Options): number {
  const cwd = workingFolder(options.cwd);
  const { site: nearest, installs } = findInstalls(cwd);
  const call = { tool: options.tool, input: inputOf(options.tool, text), cwd, agent: options.agent };
  // Claude Code takes the strictest answer.
  const { verdict, files, site } = [nearest, ...installs.slice(1)]
    .map((each) => judgeAt(each, call))
    .reduce((one, other) => (strength(other.verdict.decision) > strength(one.verdict.decision) ? other : one));
  const typed = typedCredentials(verdict.facts);
  if (options.json) {
    const shown = (key: string, value: unknown): unknown =>
      key === 'spans' || (key === 'command' && isRecord(value))
        ? undefined
        : typeof value === 'string'
          ? redact(showHoles(value), typed)
          : value;
    console.log(JSON.stringify(verdict, shown, 2));
  } else {
    const facts = verdict.facts.map(
      (fact) => `  ${fact.kind.padEnd(11)}${excerpt(detailsOf(fact).filter(Boolean).join(' '), 160, typed)}`,
    );
    const sections = [
      verdict.rule ? `${verdict.decision} (${verdict.rule})` : verdict.decision,
      verdict.reason,
      site.scope !== nearest.scope &&
        `This is from the ${site.scope === 'user' ? 'user install' : 'plugin'}, which also guards this project. Its config is ${site.configFile}.`,
      verdict.updatedInput && `Rewritten to: ${excerpt(String(verdict.updatedInput.command), 1000, typed)}`,
      verdict.context && `Context for Claude: ${excerpt(verdict.context, 1000)}`,
      verdict.save && files.length > 0 && `Saved first: ${excerpt(listPaths(files, site.root), 1000)}`,
      facts.length > 0 && ['Facts:', ...new Set(facts)].join('\n'),
    ];
    console.log(sections.filter(Boolean).join('\n\n'));
  }
  return strength(verdict.decision) >= strength('ask') ? 1 : 0;
}
