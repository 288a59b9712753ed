import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { opposite } from '../../../core/chess/piece';
import type { FairPly } from '../../../core/protocol/review';
import type { GameNode } from '../../../domain/tree/model/contract';
import { moveLabel } from '../../../domain/tree/model/lines';
import { play } from '../../../domain/tree/model/moves';
import { moveFeedback } from '../analysis/move-feedback';
import type { Viewpoint } from '../model/position-calls';
import type { FairReview } from './fair-review';
import { explain, findingOf, FINDINGS, headlineOf } from './findings';
import { betterMove } from './fair-filter';
import './panel.css';

/** The button that toggles the fair review, with a progress bar while the server works on it. */
export function fairSwitch(fair: FairReview): TemplateResult {
  return html`
    <button
      class="button fair-switch"
      aria-pressed=${fair.isOpen}
      title=${msg('Judge each move on what its player could know')}
      @click=${fair.toggle}
    >
      ${msg('Fair review')}
    </button>
    ${fair.isOpen && !fair.verdicts ? waiting(fair) : nothing}
  `;
}

function waiting({ progress }: FairReview): TemplateResult {
  if (progress?.isAvailable === false) {
    return html`<div class="fair-waiting">
      <p class="muted">${msg('There is no fair review while the server is not analysing.')}</p>
    </div>`;
  }
  const { done = 0, total = 0, problem = '' } = progress ?? {};
  const state =
    total > 0 ? msg(str`${done} of ${total} moves judged.`) : msg('Waiting for the engine.');
  return html`
    <div class="fair-waiting">
      <progress aria-label=${msg('Fair review')} max=${total || 1} value=${done}></progress>
      <p class=${problem ? 'problem' : 'muted'}>
        ${problem || `${msg('Judging each move on what its player knew takes about a minute.')} ${state}`}
      </p>
    </div>
  `;
}

/** The verdict on the current move, judged by what its player knew. */
export function fairFeedback(fair: FairReview, viewpoint: Viewpoint): unknown {
  const { model } = fair;
  const { node } = model;
  if (!node || !model.wasPlayed(node)) return moveFeedback(model);
  const judged = fair.at(node.ply);
  const tone = judged && FINDINGS[findingOf(judged)].tone;
  const unjudged =
    node.ply === 0
      ? msg('Step forward. Each move is judged only on what its player knew.')
      : msg('This move was not judged.');
  return html`
    <section
      class="move-feedback fair-feedback"
      aria-label=${msg('Fair verdict')}
      aria-live="polite"
      data-quality=${tone ?? nothing}
    >
      <h2>${moveLabel(node)}</h2>
      ${judged ? verdict(judged, model.game.getNodes()[node.parentId], viewpoint) : html`<p>${unjudged}</p>`}
    </section>
  `;
}

function verdict(
  judged: FairPly,
  before: GameNode | undefined,
  viewpoint: Viewpoint,
): TemplateResult {
  const better = betterMove(judged);
  const move = better && before && nameOf(better, before);
  const advice =
    judged.verdict === 'bad'
      ? msg(html`Better was <b>${move}</b>.`)
      : msg(html`Perhaps better: <b>${move}</b>.`);
  const heatKey = {
    w: msg('Where White could expect the enemy before this move, in %.'),
    b: msg('Where Black could expect the enemy before this move, in %.'),
  }[judged.by];
  const hasHeat = viewpoint !== opposite(judged.by);
  return html`
    <p><b>${headlineOf(judged)}.</b> ${explain(judged)} ${move && advice}</p>
    ${hasHeat ? html`<p class="heat-key">${heatKey}</p>` : nothing}
  `;
}

/** Returns SAN, or the two squares if the move was not legal on the real board. */
function nameOf(uci: string, before: GameNode): string {
  return play(before.fen, uci)?.san ?? `${uci.slice(0, 2)}–${uci.slice(2, 4)}`;
}
