import { html, nothing, type TemplateResult } from 'lit';
import { COLOR_NAMES, COLORS, type Color } from '../../../core/chess/piece';
import type { Fault } from '../../../widgets/components/base/verdict';
import type { ReviewModel } from '../model/review-model';
import './accuracy.css';

export interface SidesTableRow {
  readonly heading: unknown;
  readonly cell: (side: Color) => unknown;
}

/** Figures about a game, with a column for each side. */
export function sidesTable(label: string, rows: readonly SidesTableRow[]): TemplateResult {
  return html`
    <table class="accuracy" aria-label=${label}>
      <tr class="small-heading">
        <td></td>
        ${COLORS.map((side) => html`<th scope="col">${COLOR_NAMES[side]}</th>`)}
      </tr>
      ${rows.map(
        ({ heading, cell }) =>
          html`<tr>
            <th scope="row">${heading}</th>
            ${COLORS.map((side) => html`<td>${cell(side)}</td>`)}
          </tr>`,
      )}
    </table>
  `;
}

/** A button that shows how many plies there are, and goes to the next of them. */
export function plyCount(
  model: ReviewModel,
  plies: readonly number[],
  title: string,
  tone: Fault | undefined,
): TemplateResult {
  return html`<button
    data-quality=${plies.length > 0 ? (tone ?? nothing) : nothing}
    title=${title}
    ?disabled=${plies.length === 0}
    @click=${() => model.goToNextOf(plies)}
  >
    ${plies.length}
  </button>`;
}
