import { msg } from '@lit/localize';

export const MAX_SEARCH_LENGTH = 100;

/** The filters with a fixed set of values, under the server's names. The empty value is "all". */
export const CHOICES = {
  mode: {
    label: msg('Mode'),
    values: {
      '': msg('Any mode'),
      blind: msg('Blind'),
      fog: msg('Fog of War'),
      vanilla: msg('Standard'),
    },
  },
  source: {
    label: msg('Source'),
    values: {
      '': msg('Any source'),
      network: msg('Played here'),
      solo: msg('On a board'),
      import: msg('Imported'),
    },
  },
  color: {
    label: msg('Side'),
    values: { '': msg('Either side'), w: msg('As White'), b: msg('As Black') },
  },
  outcome: {
    label: msg('Result'),
    values: { '': msg('Any result'), won: msg('Won'), lost: msg('Lost'), drawn: msg('Drawn') },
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
