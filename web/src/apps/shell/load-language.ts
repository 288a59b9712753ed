import { configureLocalization, type LocaleModule } from '@lit/localize';
import { LANGUAGES, pickLocale, setLocale } from '../../core/language/language';
import { languageChoice } from '../../platform/storage/language-choice';

const SOURCE_LANGUAGE = 'en';

/**
 * Loads the player's language, or stays in English if that fails. Import any module that holds
 * text only afterwards, because its constants are translated as it is evaluated.
 */
export async function loadLanguage(): Promise<void> {
  const wanted = pickLocale(languageChoice.read()?.language ?? null, navigator.languages);
  const catalogues = configureLocalization({
    sourceLocale: SOURCE_LANGUAGE,
    targetLocales: Object.keys(LANGUAGES).filter((language) => language !== SOURCE_LANGUAGE),
    loadLocale: (language) =>
      import(`../../../translations/compiled/${language}.js`) as Promise<LocaleModule>,
  });
  try {
    await catalogues.setLocale(wanted.language);
  } catch {
    return;
  }
  setLocale(wanted);
  document.documentElement.lang = wanted.language;
}
