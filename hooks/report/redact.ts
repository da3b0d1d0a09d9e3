const hidden = '***';
const value = String.raw`(?:"[^"\n]{0,999}"|'[^'\n]{0,999}'|[^\s"';&|]+)`;
const secretName = '(?:password|passwd|pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|credential)';

/** In each pattern, the first group stays and the rest of the match is hidden. */
const patterns = [
  String.raw`(:\/\/[^\s/:@"']{0,200}:)[^\s"']{1,999}(?=@)`,
  String.raw`((?:${secretName}\w{0,30}|_pass|_key|_auth)\\?["']?(?:=|:\s?| = ))(?!["']?\$)${value}`,
  String.raw`(\s--?[\w-]{0,30}${secretName}\s+)(?!-|["']?\$)${value}`,
  String.raw`(\b(?:password|identified(?: with \w+)? by)\s+)'[^'\n]{0,999}'`,
  String.raw`(\b(?:authorization:\s*(?:\w+\s+)?|bearer\s+|cookie:\s*))(?!\$)[^\s"']{6,}`,
  String.raw`(\b(?:mysql|mariadb)[^\n|;&]{0,300}?\s-p)(?![\s\d]*(?:\s|$))(?!["']?\$)${value}`,
  String.raw`(\b(?:sshpass|login|mongo\w*)\s(?:[^\n|;&]{0,300}?\s)?-p\s*|\bredis-cli[^\n|;&]{0,300}?\s(?:-a|--pass)\s+)${value}`,
  String.raw`(\s(?:-u|--user)[\s=]?["']?[\w.@-]{1,99}:)(?![\d$]+\b)[^\s"']+`,
  String.raw`(\bconfigure set \S{0,60}(?:key|token)\s+|_authToken\s+)${value}`,
  String.raw`()\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-|[sr]k_(?:live|test)_|npm_(?=\w{30})|AKIA|AIza|eyJ)[\w.-]{16,}`,
  '(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]*',
];

/** Compiling the patterns costs more than judging a call, so text without a hint of a credential skips them. */
const hint =
  /pass|pwd|secret|token|key|auth|credential|identified|bearer|cookie|:\/\/|\s-[pua]|--user|gh._|github_|glpat|xox|k[-_]|npm_|akia|aiza|eyj/i;

export function redact(text: string): string {
  if (!hint.test(text)) return text;
  return patterns.reduce((result, pattern) => result.replace(new RegExp(pattern, 'gi'), `$1${hidden}`), text);
}

/** Escapes control characters and direction overrides, so that text cannot drive the terminal it is printed on. */
export function printable(text: string): string {
  return text.replace(/[^ -~\u00a0-\u200d\u2010-\u2027\u202f-\u2065\u206a-\uffff]/g, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
