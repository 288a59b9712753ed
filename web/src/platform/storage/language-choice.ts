import { isLanguage, type Language } from '../../core/language/language';
import { StoredValue } from './stored-value';

/** The language that the player has picked. Without one, the browser's languages decide. */
export const languageChoice = new StoredValue<{ language: Language }>(
  'bc:language',
  1,
  ({ language }) => (isLanguage(language) ? { language } : null),
);
