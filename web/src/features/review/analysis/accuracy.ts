import { html, type TemplateResult } from 'lit';
import { COLOR_NAMES, type Color } from '../../../core/chess/piece';
import { FAULTS, qualityBadge, type Fault } from '../../../widgets/components/base/verdict';
import { turnOf } from '../../../domain/tree/model/fen';
import type { ReviewModel } from '../model/review-model';
import { plyCount, sidesTable } from './sides-table';

/**
 * A table of each side's faults and average centipawn loss. Clicking a count goes to the next one.
 */
export function accuracy(model: ReviewModel): TemplateResult {
  const faults = (Object.keys(FAULTS) as Fault[]).map((fault) => ({
    heading: html`${qualityBadge(fault)}${FAULTS[fault].plural}`,
    cell: (side: Color) => count(model, side, fault),
  }));
  const loss = {
    heading: html`<abbr title="Average centipawn loss">Average loss</abbr>`,
    cell: (side: Color) => {
      const acpl = model.analysis?.acpl[side];
      return typeof acpl === 'number' ? Math.round(acpl) : '–';
    },
  };
  return sidesTable('Accuracy', [...faults, loss]);
}

function count(model: ReviewModel, side: Color, fault: Fault): unknown {
  if (!model.analysis) return '–';
  const parity = turnOf(model.record.startFen) === side ? 1 : 0;
  const plies = model.analysis.plies
    .filter(({ ply, classification }) => classification === fault && ply % 2 === parity)
    .map(({ ply }) => ply);
  return plyCount(model, plies, `Go to ${COLOR_NAMES[side]}'s next ${fault}`, fault);
}
