import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { isLanguage, LANGUAGES } from '../../core/language/language';
import { languageChoice } from '../storage/language-choice';

export function languageField(): TemplateResult {
  const chosen = languageChoice.read()?.language;
  const options = Object.entries(LANGUAGES).map(
    ([code, name]) =>
      html`<option value=${code} lang=${code} ?selected=${code === chosen}>${name}</option>`,
  );
  return html`
    <label class="field">
      <span class="small-heading">${msg('Language')}</span>
      <select class="input" @change=${choose}>
        <option value="">${msg('Same as the browser')}</option>
        ${options}
      </select>
    </label>
  `;
}

/** Reloads the page, because its modules have already put their constants into words. */
function choose({ target }: Event): void {
  const language = (target as HTMLSelectElement).value;
  if (isLanguage(language)) languageChoice.write({ language });
  else languageChoice.remove();
  location.reload();
}
