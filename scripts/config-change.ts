import type { Site } from './site.ts';

/** Why a ConfigChange must not take effect, or undefined if it leaves the guard on. */
export function objectToChange(_payload: Record<string, unknown>, _site: Site): string | undefined {
  return undefined;
}
