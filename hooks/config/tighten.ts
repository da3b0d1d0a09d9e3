import type { Rule } from '../model/rule.ts';
import { strength } from '../model/verdict.ts';
import { levelOf, wholeGuard } from './levels.ts';
import type { Analyst, Config, Context } from './schema.ts';

/** Adds to a user's config only what makes it stricter. A cloned repository is not trusted to loosen anything. */
export function tighten(user: Config, project: Config, guardRules: Rule<Context>[]): Config {
  const preset = project.preset === 'unattended' ? project.preset : user.preset;
  const rules = { ...user.rules };
  for (const rule of guardRules) {
    const level = project.rules?.[rule.id] ?? project.rules?.[wholeGuard(rule.id)];
    if (level && strength(level) > strength(levelOf(rule, { ...user, preset }))) rules[rule.id] = level;
  }
  const analysts: Record<string, Analyst> = { ...user.analysts };
  for (const [name, { engine, urlEnv, file }] of Object.entries(project.analysts ?? {})) {
    const own = analysts[name];
    if (!own?.urlEnv && !own?.file) analysts[name] = { ...own, engine, urlEnv, file };
  }
  return {
    ...user,
    preset,
    onAsk: project.onAsk === 'deny' ? project.onAsk : user.onAsk,
    rules,
    analysts,
    protect: [...(user.protect ?? []), ...(project.protect ?? [])],
    custom: [
      ...(user.custom ?? []),
      ...(project.custom ?? []).filter((rule) => strength(rule.decision) >= strength('ask')),
    ],
  };
}
