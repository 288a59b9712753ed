import type { Call } from './calls';

/** Runs calls together as sentences. A repeated call is given once, with its count. */
export function recap(calls: readonly Pick<Call, 'text'>[]): string {
  const counts = new Map<string, number>();
  for (const { text } of calls) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts]
    .map(([text, count]) => (count > 1 ? `${text} (${count}×).` : `${text}.`))
    .join(' ');
}
