import { UserError } from '../../hooks/model/user-error.ts';

const seconds: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export function startOf(since: string): Date {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(since) ?? [];
  // A bare date would be read as UTC, and a date with a time as local.
  const stamp = /^\d{4}-\d\d-\d\d/.test(since) ? since.replace(/^.{10}$/, '$&T00:00') : '';
  const date = new Date(amount ? Date.now() - Number(amount) * (seconds[unit] ?? 0) * 1000 : stamp);
  if (Number.isNaN(date.getTime()))
    throw new UserError(`--since ${since} is not a time. Use 30m, 8h, 2d or 2027-01-31.`);
  return date;
}
