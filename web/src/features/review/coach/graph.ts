import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatPercent } from '../../../core/language/format';
import type { FairPly } from '../../../core/protocol/coach';
import { chanceGraph, type GraphPoint } from '../analysis/graph';
import { faultOf, type Coaching } from './coaching';

/** White's chances as the followed side saw them, or midway between both sides' views. */
export function coachGraph({ model, plies, side }: Coaching): TemplateResult {
  const chanceAt = ({ ply, chance }: FairPly) =>
    side ? chance : (chance + (plies.get(ply - 1)?.chance ?? chance)) / 2;
  const shown = [...plies.values()].filter(({ by }) => by === (side ?? by));
  if (shown.length === 0)
    return html`<div class="graph waiting card">${msg('The graph comes with the verdicts.')}</div>`;
  const points = shown.map((judged): GraphPoint => ({
    ply: judged.ply,
    lead: 2 * chanceAt(judged) - 1,
    fault: faultOf(judged),
  }));
  const latest = shown.findLast(({ ply }) => ply <= model.playedPly);
  const score = latest ? formatPercent(chanceAt(latest)) : '';
  return chanceGraph(model, () => points, [plies, side], score);
}
