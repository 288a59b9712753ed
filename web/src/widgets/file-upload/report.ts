import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import './report.css';

export interface Report {
  readonly name: string;
  readonly summary: string;
  /** The fraction done, `unknown` if that cannot be measured, or absent once the work is over. */
  readonly progress?: number | 'unknown';
  readonly problems?: readonly { readonly place: string; readonly cause: string }[];
  /** What went wrong with the file as a whole, or what to do about its problems. */
  readonly advice?: unknown;
}

/** A card that shows one file's progress or result. */
export function report({ name, summary, progress, problems = [], advice }: Report): TemplateResult {
  const share = progress === 'unknown' ? undefined : progress;
  const lines = problems.map(({ place, cause }) => html`<li><b>${place}</b> ${cause}</li>`);
  return html`
    <section class="report card" aria-label=${name}>
      <header>
        <b class="one-line">${name}</b>
        <span class="muted" role="status">${summary}</span>
      </header>
      ${progress === undefined ? nothing : html`<progress aria-label=${msg('Progress')} value=${ifDefined(share)}></progress>`}
      ${
        lines.length > 0
          ? html`<ul aria-label=${msg('Problems')} tabindex="0">
              ${lines}
            </ul>`
          : nothing
      }
      ${advice ? html`<p role="alert">${advice}</p>` : nothing}
    </section>
  `;
}
