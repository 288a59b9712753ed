import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { squaresOf } from '../../core/chess/square';
import type { FairPly } from '../../core/protocol/coach';
import { reasonInWords } from '../../domain/coach/reasons';
import type { Turn } from '../../domain/coach/turn';
import { planInWords, triesIn } from '../../domain/coach/verdicts';
import type { Stroke } from '../viewer/overlay';
import './advice.css';

const MOST_REASONS = 4;

/** Why a turn fell short, and what would have been better. */
export function advice({ verdict, reasons, plan }: FairPly, turn: Turn): TemplateResult {
  const paragraphs = (isOfTry: boolean) =>
    reasons
      .filter(({ kind }) => (kind === 'ruled_out') === isOfTry)
      .slice(0, MOST_REASONS)
      .map((reason) => html`<p>${reasonInWords(reason, turn)}</p>`);
  const better = html`<p class="plan"><b>${msg('Better:')}</b> ${planInWords(plan, turn)}</p>`;
  return html`<div class="advice">
    ${paragraphs(false)} ${verdict === 'sound' ? nothing : better} ${paragraphs(true)}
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
