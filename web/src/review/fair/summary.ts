import { html, nothing, type TemplateResult } from 'lit';
import { COLOR_NAMES, type Color } from '../../chess/piece';
import '../analysis/accuracy.css';
import type { FairReview } from './fair-review';
import { findingOf, FINDINGS, type Finding } from './findings';

const SIDES = ['w', 'b'] as const;

/** How many of each side's moves got each verdict. A count leads to the next move of its kind. */
export function fairSummary(fair: FairReview): TemplateResult {
  const rows = (Object.keys(FINDINGS) as Finding[]).map(
    (finding) =>
      html`<tr>
        <th scope="row">${FINDINGS[finding].row}</th>
        ${SIDES.map((side) => html`<td>${count(fair, side, finding)}</td>`)}
      </tr>`,
  );
  return html`
    <table class="accuracy" aria-label="Fair verdicts">
      <tr class="eyebrow">
        <td></td>
        ${SIDES.map((side) => html`<th scope="col">${COLOR_NAMES[side]}</th>`)}
      </tr>
      ${rows}
    </table>
  `;
}

function count({ study, verdicts }: FairReview, side: Color, finding: Finding): TemplateResult {
  const plies = (verdicts?.plies ?? [])
    .filter((judged) => judged.by === side && findingOf(judged) === finding)
    .map(({ ply }) => ply);
  return html`<button
    data-quality=${plies.length > 0 ? (FINDINGS[finding].tone ?? nothing) : nothing}
    title="Go to ${COLOR_NAMES[side]}'s next ${finding} move"
    ?disabled=${plies.length === 0}
    @click=${() => study.goToNextOf(plies)}
  >
    ${plies.length}
  </button>`;
}
