import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { FairPly } from '../../../core/protocol/coach';
import { moveLabel } from '../../../domain/tree/model/lines';
import { qualityBadge } from '../../../widgets/components/base/verdict';
import { faultOf, type Coaching } from './coaching';

/** The costliest faults, each to be tried again or looked at. It gives no answer away. */
export function momentsCard(coaching: Coaching): TemplateResult {
  const moments = coaching.sides
    .flatMap((side) => coaching.moments[side] ?? [])
    .sort((a, b) => a - b)
    .flatMap((ply) => coaching.plies.get(ply) ?? []);
  return html`
    <section class="moments card" aria-label=${msg('Moments that mattered')}>
      <h2 class="small-heading">${msg('Moments that mattered')}</h2>
      <ol>
        ${moments.map((judged) => row(coaching, judged))}
      </ol>
      ${status(coaching, moments.length)}
    </section>
  `;
}

function row(coaching: Coaching, judged: FairPly): unknown {
  const { model } = coaching;
  const { ply, by } = judged;
  const node = coaching.nodeAt(ply);
  if (!node) return nothing;
  const label = moveLabel(node);
  return html`<li aria-current=${node === model.node}>
    ${qualityBadge(faultOf(judged) ?? 'inaccuracy')}<b>${label}</b>
    <button
      class="link-button"
      aria-label=${msg(str`Why? ${label}`)}
      @click=${() => model.goToPly(ply)}
    >
      ${msg('Why?')}
    </button>
    <a class="button" href="/review/${model.gameId}/retry/${ply}?as=${by}">${msg('Retry')}</a>
  </li>`;
}

function status({ progress, isWhole, plies, model }: Coaching, moments: number): unknown {
  if (isWhole || (plies.size > 0 && plies.size === model.record.moves.length)) {
    const none = msg('The coach found no bad move. Step forward to see what could be known.');
    return moments > 0 ? nothing : html`<p class="muted">${none}</p>`;
  }
  const { done, total, problem, isAvailable } = progress;
  if (!isAvailable) return html`<p class="muted">${msg('This server is not analysing games.')}</p>`;
  const state =
    total > 0 ? msg(str`${done} of ${total} moves judged.`) : msg('Waiting for the coach.');
  return html`
    <progress aria-label=${msg('Coach')} max=${total || 1} value=${done}></progress>
    <p class=${problem ? 'problem' : 'muted'}>${problem || state}</p>
  `;
}
