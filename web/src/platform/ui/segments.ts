import { html, type TemplateResult } from 'lit';
import './segments.css';

export interface Segments<T extends string> {
  /** A name for style sheets to select by, since the legend is translated. */
  readonly name?: string;
  readonly legend: string;
  readonly options: readonly (readonly [value: T, label: string | TemplateResult])[];
  readonly chosen: T;
  readonly choose: (value: T) => void;
  /** A line under the options that explains the chosen one. */
  readonly note?: string | TemplateResult;
}

/** A row of radio buttons. */
export function segments<T extends string>(group: Segments<T>): TemplateResult {
  const options = group.options.map(
    ([value, label]) => html`
      <label>
        <input
          type="radio"
          name=${group.legend}
          .checked=${value === group.chosen}
          @change=${() => group.choose(value)}
        />
        <span class="one-line">${label}</span>
      </label>
    `,
  );
  return html`
    <fieldset class="segments" name=${group.name ?? group.legend}>
      <legend class="small-heading">${group.legend}</legend>
      <div>${options}</div>
      ${group.note && html`<p class="muted">${group.note}</p>`}
    </fieldset>
  `;
}
