import { isRecord } from '../../../hooks/model/json.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { join } from '../../../hooks/paths/paths.ts';
import type { LoadPart } from '../../site/parts.ts';
import { urlsFromParts } from './url-parts.ts';
import { dotenvVariables } from './variables.ts';
import { readYaml } from './yaml-file.ts';

export const railsFile = 'config/database.yml';

/** `ENV["NAME"]` or `ENV.fetch("NAME")`, with a default in any of Ruby's three places. */
const lookUp =
  /^ENV(?:\[|\.fetch[( ])\s*["'](\w+)["'][\])\s]*(?:(?:,|\{|\|\|)\s*(?:"([^"#]*)"|'([^']*)'|(\d+)|nil))?[\s)}]*$/;

/** What Rails generates for a development container. */
const ifVariable = /<% if ENV\["(\w+)"\] %>((?:(?!<% ).)*)<% end %>/gs;

const needsRuby = (what: string): UserError =>
  new UserError(`${railsFile} works out its ${what} in Ruby. Put the connection in .env, as DATABASE_URL.`);

/** The URL of the database that Rails uses in development. No Ruby is run. */
export function railsUrl(folder: string, load: LoadPart): string | undefined {
  const variable = (name: string): string | undefined => process.env[name] ?? dotenvVariables(folder)[name];
  const expressions: string[] = [];
  // Values are filled in after parsing, so that none can be taken for YAML.
  const setAside = (template: string): string => {
    const text = template.replace(ifVariable, (_, name, body) => (variable(name) ? body : ''));
    if (/^\s*<%-? /m.test(text)) throw needsRuby('settings');
    return text.replace(/<%=(.*?)-?%>|<%#.*?%>/gs, (_, code) =>
      code ? `erb(${expressions.push(code.trim()) - 1})` : '',
    );
  };
  const { development } = readYaml(join(folder, railsFile), load, setAside);
  if (!isRecord(development)) return undefined;
  const settings = isRecord(development.primary) ? development.primary : development;
  const setting = (key: string): string =>
    String(settings[key] ?? '').replace(/erb\((\d+)\)/g, (_, index) => {
      const [, name, ...defaults] = lookUp.exec(expressions[index] ?? '') ?? [];
      if (name) return variable(name) ?? defaults.join('');
      throw needsRuby(key);
    });
  const keys = ['adapter', 'host', 'port', 'socket', 'database', 'username', 'password', 'sslmode'];
  const asParts = () => Object.fromEntries(keys.map((key) => [`DB_${key.toUpperCase()}`, setting(key)]));
  return setting('url') || urlsFromParts(asParts())[0]?.[1];
}
