// Brings the catalogues in step with the source's text, and lists what is still to be translated.
// With --check it changes nothing, and also fails if a catalogue is out of step.

import { RuntimeLitLocalizer } from '@lit/localize-tools/lib/modes/runtime.js';
import console from 'node:console';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import process from 'node:process';

const UNIT = /<trans-unit id="([^"]+)">.*?<\/trans-unit>/gs;
const SOURCE = /<source>(.*)<\/source>/s;
const TARGET = /\s*<target>.*\S.*<\/target>/s;

const config = JSON.parse(readFileSync('lit-localize.json', 'utf8'));
const catalogueIn = (folder, language) => join(folder, `${language}.xlf`);
const ownCatalogue = (language) => catalogueIn(config.interchange.xliffDir, language);

/** Returns each language's catalogue as lit-localize would rewrite it. */
async function extract() {
  const xliffDir = mkdtempSync(join(tmpdir(), 'halfboard-text-'));
  try {
    for (const language of config.targetLocales) {
      copyFileSync(ownCatalogue(language), catalogueIn(xliffDir, language));
    }
    const interchange = { ...config.interchange, xliffDir };
    const baseDir = process.cwd();
    const localizer = new RuntimeLitLocalizer({ ...config, interchange, baseDir, resolve });
    if (localizer.extractSourceMessages().errors.length > 0) {
      throw new Error('A msg() call is wrong. `npx lit-localize build` says which.');
    }
    localizer.assertTranslationsAreValid();
    await localizer.writeInterchangeFiles();
    return config.targetLocales.map((language) => [
      language,
      readFileSync(catalogueIn(xliffDir, language), 'utf8'),
    ]);
  } finally {
    rmSync(xliffDir, { recursive: true });
  }
}

function unitsOf(catalogue) {
  return new Map([...catalogue.matchAll(UNIT)].map(([unit, id]) => [id, unit]));
}

/** Leaves out the placeholders' code, since renaming a variable does not change the text. */
function englishOf(unit) {
  return SOURCE.exec(unit)[1].replace(/ equiv-text="[^"]*"/g, '');
}

/**
 * Sorts by id, which scatters each branch's new units so that they merge. A message with an id of
 * its own loses its translation when its English changes.
 */
function tidy(extracted, before) {
  const old = unitsOf(before);
  const units = [...unitsOf(extracted)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, unit]) =>
      old.has(id) && englishOf(old.get(id)) === englishOf(unit)
        ? old.get(id)
        : unit.replace(TARGET, ''),
    );
  return extracted.replace(/<body>.*<\/body>/s, () => ['<body>', ...units, '</body>'].join('\n'));
}

const problems = [];
for (const [language, extracted] of await extract()) {
  const path = ownCatalogue(language);
  const before = readFileSync(path, 'utf8');
  const after = tidy(extracted, before);
  if (!process.argv.includes('--check')) writeFileSync(path, after);
  else if (after !== before) problems.push(`${path} is stale. Run \`npm run translations\`.`);
  for (const [id, unit] of unitsOf(after)) {
    if (!TARGET.test(unit)) problems.push(`${path}: ${id} needs a <target>: ${englishOf(unit)}`);
  }
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
