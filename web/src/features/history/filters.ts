export const MAX_SEARCH_LENGTH = 100;

/** The filters with a fixed set of values, under the server's names. The empty value is "all". */
export const CHOICES = {
  mode: { label: 'Mode', values: { '': 'Any mode', blind: 'Blind', vanilla: 'Vanilla' } },
  source: {
    label: 'Source',
    values: { '': 'Any source', network: 'Played here', solo: 'On a board', import: 'Imported' },
  },
  color: { label: 'Side', values: { '': 'Either side', w: 'As White', b: 'As Black' } },
  outcome: {
    label: 'Result',
    values: { '': 'Any result', won: 'Won', lost: 'Lost', drawn: 'Drawn' },
  },
} as const;

/** Keeps only the filters that the server accepts, so that a mistyped URL still lists games. */
export function readFilters(query: string | Record<string, string>): URLSearchParams {
  const given = new URLSearchParams(query);
  const filters = new URLSearchParams();
  for (const [key, { values }] of Object.entries(CHOICES)) {
    const value = given.get(key);
    if (value && Object.hasOwn(values, value)) filters.set(key, value);
  }
  const name = given.get('name')?.replaceAll('\0', '').trim().slice(0, MAX_SEARCH_LENGTH);
  if (name) filters.set('name', name);
  return filters;
}
