import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { faultOf, FAULTS, qualityBadge } from '../../../widgets/components/base/verdict';
import type { GameNode } from '../../../domain/tree/model/contract';
import { moveLabel } from '../../../domain/tree/model/lines';
import { play } from '../../../domain/tree/model/moves';
import { variantOf } from '../../../domain/tree/model/variant';
import type { ReviewModel } from '../model/review-model';
import './move-feedback.css';

const PLIES_SHOWN = 6;

/** What the engine thought of the current move. */
export function moveFeedback(model: ReviewModel): unknown {
  const { node } = model;
  if (!node) return nothing;
  const judged = model.wasPlayed(node) ? model.analysis?.plies[node.ply - 1] : undefined;
  const fault = faultOf(judged);
  return html`
    <div class="move-feedback" data-quality=${fault ?? nothing} aria-live="polite">
      <h2>${moveLabel(node)}${qualityBadge(fault)}</h2>
      <p>${fault ? FAULTS[fault].sentence : nothing} ${advice(model, node)}</p>
    </div>
  `;
}

function advice(model: ReviewModel, node: GameNode): TemplateResult | string {
  const link = (label: string, press: () => void) =>
    html`<button class="link-button" @click=${press}>${label}</button>`;
  if (!model.wasPlayed(node)) {
    return html`${msg('Not played.')}
    ${link(msg('Back to the game'), () => model.goToPly(model.playedPly))}`;
  }
  if (node.ply === 0) return msg('Step forward, or try a move.');
  const judged = model.analysis?.plies[node.ply - 1];
  if (!judged) return msg('Not judged yet.');
  if (judged.best === judged.move) return msg("The engine's own choice.");

  const before = model.game.getNodes()[node.parentId];
  const best = before && judged.best && play(before.fen, judged.best, variantOf(model.game));
  if (!best || !faultOf(judged)) return msg('A sound move.');
  return link(msg(str`Best was ${best.san}`), () => showLine(model, node.parentId, judged.pv));
}

/** Adds the line as a variation, and leaves the cursor on its first move. */
function showLine({ game }: ReviewModel, fromId: number, line: readonly string[]): void {
  game.goToMove(fromId);
  const [first] = line.slice(0, PLIES_SHOWN).map((move) => game.playMove(move));
  if (first) game.goToMove(first.id);
}
