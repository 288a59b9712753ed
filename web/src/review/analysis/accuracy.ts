import { html, nothing, type TemplateResult } from 'lit';
import { COLOR_NAMES, type Color } from '../../chess/piece';
import { FAULTS, qualityBadge, type Fault } from '../../components/verdict';
import { turnOf } from '../../tree/fen';
import type { Study } from '../study';
import './accuracy.css';

const SIDES = ['w', 'b'] as const;

/** Each side's faults and average centipawn loss. A count leads to the next fault of its kind. */
export function accuracy(study: Study): TemplateResult {
  const rows = (Object.keys(FAULTS) as Fault[]).map(
    (fault) =>
      html`<tr>
        <th scope="row">${qualityBadge(fault)}${FAULTS[fault].plural}</th>
        ${SIDES.map((side) => html`<td>${count(study, side, fault)}</td>`)}
      </tr>`,
  );
  const loss = (side: Color) => {
    const acpl = study.analysis?.acpl[side];
    return html`<td>${typeof acpl === 'number' ? Math.round(acpl) : '–'}</td>`;
  };
  return html`
    <table class="accuracy" aria-label="Accuracy">
      <tr class="eyebrow">
        <td></td>
        ${SIDES.map((side) => html`<th scope="col">${COLOR_NAMES[side]}</th>`)}
      </tr>
      ${rows}
      <tr>
        <th scope="row"><abbr title="Average centipawn loss">Average loss</abbr></th>
        ${SIDES.map(loss)}
      </tr>
    </table>
  `;
}

function count(study: Study, side: Color, fault: Fault): unknown {
  if (!study.analysis) return '–';
  const parity = turnOf(study.record.startFen) === side ? 1 : 0;
  const plies = study.analysis.plies
    .filter(({ ply, classification }) => classification === fault && ply % 2 === parity)
    .map(({ ply }) => ply);
  const [first] = plies;
  return html`<button
    data-quality=${first ? fault : nothing}
    title="Go to ${COLOR_NAMES[side]}'s next ${fault}"
    ?disabled=${!first}
    @click=${() => study.goToNextOf(plies)}
  >
    ${plies.length}
  </button>`;
}
