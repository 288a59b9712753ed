import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { faultOf, formatScore, qualityBadge } from '../../../widgets/components/base/verdict';
import { moveLabel } from '../../../domain/tree/model/lines';
import type { ReviewModel } from '../model/review-model';
import './turning-points.css';

const MAX_SHOWN = 30;

/** The mistakes and blunders, each with the scores before and after it. */
export function turningPoints(model: ReviewModel): unknown {
  const plies = model.analysis?.plies ?? [];
  const nodes = model.game.getNodes();
  const points = plies
    .filter(({ classification }) => classification === 'mistake' || classification === 'blunder')
    .slice(0, MAX_SHOWN)
    .map((judged) => {
      const node = nodes[model.line[judged.ply] ?? -1];
      const scores = [plies[judged.ply - 2] ?? {}, judged].map(formatScore).filter(Boolean);
      if (!node) return nothing;
      return html`<li>
        <button aria-current=${node === model.node} @click=${() => model.goToPly(judged.ply)}>
          ${qualityBadge(faultOf(judged))}${moveLabel(node)}<span>${scores.join(' → ')}</span>
        </button>
      </li>`;
    });
  const none = model.analysis
    ? msg('Neither side went badly wrong.')
    : msg('They come with the analysis.');
  return html`
    <section class="turning-points card">
      <h2 class="small-heading">${msg('Turning points')}</h2>
      <ol>
        ${points.length > 0 ? points : html`<li class="muted">${none}</li>`}
      </ol>
    </section>
  `;
}
