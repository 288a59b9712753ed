import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { type Color } from '../../../core/chess/piece';
import { FAULTS, qualityBadge, type Fault } from '../../../widgets/components/base/verdict';
import { turnOf } from '../../../domain/tree/model/fen';
import type { ReviewModel } from '../model/review-model';
import { plyCount, sidesTable } from './sides-table';

const GO_TO_NEXT: Record<Fault, Record<Color, string>> = {
  inaccuracy: { w: msg("Go to White's next inaccuracy"), b: msg("Go to Black's next inaccuracy") },
  mistake: { w: msg("Go to White's next mistake"), b: msg("Go to Black's next mistake") },
  blunder: { w: msg("Go to White's next blunder"), b: msg("Go to Black's next blunder") },
};

/**
 * A table of each side's faults and average centipawn loss. Clicking a count goes to the next one.
 */
export function accuracy(model: ReviewModel): TemplateResult {
  const faults = (Object.keys(FAULTS) as Fault[]).map((fault) => ({
    heading: html`${qualityBadge(fault)}${FAULTS[fault].plural}`,
    cell: (side: Color) => count(model, side, fault),
  }));
  const loss = {
    heading: html`<abbr title=${msg('Average centipawn loss')}>${msg('Average loss')}</abbr>`,
    cell: (side: Color) => {
      const acpl = model.analysis?.acpl[side];
      return typeof acpl === 'number' ? Math.round(acpl) : '–';
    },
  };
  return sidesTable(msg('Accuracy'), [...faults, loss]);
}

function count(model: ReviewModel, side: Color, fault: Fault): unknown {
  if (!model.analysis) return '–';
  const parity = turnOf(model.record.startFen) === side ? 1 : 0;
  const plies = model.analysis.plies
    .filter(({ ply, classification }) => classification === fault && ply % 2 === parity)
    .map(({ ply }) => ply);
  return plyCount(model, plies, GO_TO_NEXT[fault][side], fault);
}
