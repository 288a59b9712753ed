import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { CHOICES, MAX_SEARCH_LENGTH, readFilters } from './filters';
import './filter-bar.css';

/** The filter form. It reads `initial` only once, so that a redraw never overwrites typing. */
export function filterBar(
  initial: URLSearchParams,
  change: (filters: URLSearchParams) => void,
): TemplateResult {
  const report = ({ currentTarget }: Event) => {
    const fields = new FormData(currentTarget as HTMLFormElement);
    change(readFilters(Object.fromEntries(fields) as Record<string, string>));
  };
  const menus = Object.entries(CHOICES).map(([key, { label, values }]) => {
    const options = Object.entries(values).map(
      ([value, text]) =>
        html`<option value=${value} ?selected=${value === initial.get(key)}>${text}</option>`,
    );
    return html`<select class="input" name=${key} aria-label=${label}>
      ${options}
    </select>`;
  });
  return html`
    <form
      class="filter-bar"
      role="search"
      @input=${report}
      @submit=${(submit: Event) => submit.preventDefault()}
    >
      <input
        class="input"
        type="search"
        name="name"
        aria-label=${msg('Players or event')}
        placeholder=${msg('Search by players or event')}
        autocomplete="off"
        maxlength=${MAX_SEARCH_LENGTH}
        value=${initial.get('name') ?? ''}
      />
      ${menus}
    </form>
  `;
}
