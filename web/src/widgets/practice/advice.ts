import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { squaresOf } from '../../core/chess/square';
import type { FairPly } from '../../core/protocol/coach';
import { explain } from '../../domain/coach/reasons';
import type { Turn } from '../../domain/coach/turn';
import { planInWords, triesIn } from '../../domain/coach/verdicts';
import type { Stroke } from '../viewer/overlay';
import './advice.css';

/** What would have been better, and why. The plan comes first, where a phone has room for it. */
export function advice(judged: FairPly, before: Turn): TemplateResult {
  const missed = judged.reasons.filter(({ kind }) => kind === 'missed_capture');
  const turn = { ...before, targets: missed.flatMap(({ square }) => square ?? []) };
  const { ofMove, ofTries } = explain(judged, turn);
  const paragraph = (text: string) => html`<p>${text}</p>`;
  const better = html`<p class="plan">
    <b>${msg('Better:')}</b> ${planInWords(judged.plan, turn)}
  </p>`;
  return html`<div class="advice">
    ${judged.verdict === 'sound' ? nothing : better} ${ofMove.map(paragraph)}
    ${ofTries.map(paragraph)}
  </div>`;
}

/** An arrow for each try, numbered if there are several. */
export function planStrokes(plan: readonly string[]): Stroke[] {
  const moves = triesIn(plan).flatMap((uci) => squaresOf(uci) ?? []);
  return moves.map((move, index) => ({
    brush: 'best',
    ...move,
    label: moves.length > 1 ? String(index + 1) : undefined,
  }));
}
