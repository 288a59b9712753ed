import { html, nothing } from 'lit';
import { faultOf, formatScore, qualityBadge } from '../../../widgets/components/base/verdict';
import { moveLabel } from '../../../domain/tree/model/lines';
import type { Study } from '../model/review-model';
import './turning-points.css';

const MOST_SHOWN = 30;

/** The mistakes and blunders, each with the scores before and after it. */
export function turningPoints(study: Study): unknown {
  const plies = study.analysis?.plies ?? [];
  const nodes = study.game.getNodes();
  const points = plies
    .filter(({ classification }) => classification === 'mistake' || classification === 'blunder')
    .slice(0, MOST_SHOWN)
    .map((judged) => {
      const node = nodes[study.line[judged.ply] ?? -1];
      const scores = [plies[judged.ply - 2] ?? {}, judged].map(formatScore).filter(Boolean);
      if (!node) return nothing;
      return html`<li>
        <button aria-current=${node === study.node} @click=${() => study.goToPly(judged.ply)}>
          ${qualityBadge(faultOf(judged))}${moveLabel(node)}<span>${scores.join(' → ')}</span>
        </button>
      </li>`;
    });
  const none = study.analysis ? 'Neither side went badly wrong.' : 'They come with the analysis.';
  return html`
    <section class="turning-points card">
      <h2 class="eyebrow">Turning points</h2>
      <ol>
        ${points.length > 0 ? points : html`<li class="aside">${none}</li>`}
      </ol>
    </section>
  `;
}
