import { readFileSync } from 'node:fs';
import { configureLocalization } from '@lit/localize';
import { vi } from 'vitest';

const PLAIN_UNIT = /<trans-unit id="(\w+)">\s*<source>[^<]*<\/source>\s*<target>([^<]*)</g;

/** The catalogue's texts that have no placeholder. */
function loadLocale(language: string) {
  const units = readFileSync(`translations/${language}.xlf`, 'utf8').matchAll(PLAIN_UNIT);
  const pairs = [...units].map(([, id = '', text = '']) => [id, text] as const);
  return Promise.resolve({ templates: Object.fromEntries(pairs) });
}

const { setLocale } = configureLocalization({
  sourceLocale: 'en',
  targetLocales: ['de', 'es'],
  loadLocale,
});

export function speak(language: string): Promise<void> {
  // The library announces each change of language there.
  vi.stubGlobal('window', new EventTarget());
  return setLocale(language);
}
