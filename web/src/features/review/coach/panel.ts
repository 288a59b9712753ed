import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { COLOR_NAMES, opposite } from '../../../core/chess/piece';
import { formatList, formatPercent } from '../../../core/language/format';
import type { FairPly } from '../../../core/protocol/coach';
import { tryName } from '../../../domain/coach/turn';
import { chanceOfMover, costOf, headlineOf } from '../../../domain/coach/verdicts';
import type { GameNode } from '../../../domain/tree/model/contract';
import { moveLabel } from '../../../domain/tree/model/lines';
import { segments } from '../../../platform/ui/segments';
import { qualityBadge } from '../../../widgets/components/base/verdict';
import { advice } from '../../../widgets/practice/advice';
import { moveFeedback } from '../analysis/move-feedback';
import type { ReviewModel } from '../model/review-model';
import { faultOf, type Coaching } from './coaching';
import { momentsCard } from './moments';
import './panel.css';

const JUDGES = [
  ['coach', msg('Coach')],
  ['engine', msg('Engine')],
] as const;

export function judgeSwitch({ judge, judgeBy }: ReviewModel): TemplateResult {
  const note = judge === 'engine' ? msg('The engine sees every piece, as no player could.') : '';
  const legend = msg('Judged by');
  return segments({ name: 'judge', legend, options: JUDGES, chosen: judge, choose: judgeBy, note });
}

/** The verdict on the current move and the moments that mattered most, which come first. */
export function coachFeedback(coaching: Coaching): unknown {
  const { model } = coaching;
  const { node } = model;
  if (!node || !model.wasPlayed(node)) return moveFeedback(model);
  return [node.ply > 0 ? verdictCard(coaching, node) : nothing, momentsCard(coaching)];
}

function verdictCard(coaching: Coaching, node: GameNode): TemplateResult {
  const judged = coaching.plies.get(node.ply);
  const fault = judged && faultOf(judged);
  return html`
    <section
      class="move-feedback coach-verdict"
      aria-label=${msg('The coach’s verdict')}
      aria-live="polite"
      data-quality=${fault ?? nothing}
    >
      <h2>${moveLabel(node)}${qualityBadge(fault)}${judged && chanceNote(judged)}</h2>
      ${judged ? verdict(coaching, judged) : html`<p>${msg('Not judged yet.')}</p>`}
    </section>
  `;
}

function chanceNote(judged: FairPly): TemplateResult {
  const [side, chance] = [COLOR_NAMES[judged.by], formatPercent(chanceOfMover(judged))];
  return html`<small>${msg(str`${side} to win: ${chance}`)}</small>`;
}

function verdict(coaching: Coaching, judged: FairPly): TemplateResult {
  const turn = coaching.turnOf(judged);
  const refused = judged.tries.map(({ move, verdict }) => {
    const mark = { bad: '?', unsure: '?!', sound: '' }[verdict];
    return tryName(move, turn) + mark;
  });
  const heatKey = {
    w: msg('Where White could expect the enemy before this move, in %.'),
    b: msg('Where Black could expect the enemy before this move, in %.'),
  }[judged.by];
  const hasHeat = coaching.model.viewpoint !== opposite(judged.by) && !coaching.showsPhantoms;
  return html`
    <p><b>${headlineOf(judged)}</b> ${costOf(judged)}</p>
    ${advice(judged, turn)}
    ${refused.length > 0 ? html`<p>${msg(str`Refused first: ${formatList(refused)}`)}</p>` : nothing}
    ${hasHeat ? html`<p class="heat-key">${heatKey}</p>` : nothing}
  `;
}
