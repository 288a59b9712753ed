import type { TemplateResult } from 'lit';
import { COLOR_NAMES, type Color } from '../../../core/chess/piece';
import { plyCount, sidesTable } from '../analysis/sides-table';
import type { FairReview } from './fair-review';
import { findingOf, FINDINGS, type Finding } from './findings';

/** A table of each side's moves by verdict. Clicking a count goes to the next such move. */
export function fairSummary(fair: FairReview): TemplateResult {
  const rows = (Object.keys(FINDINGS) as Finding[]).map((finding) => ({
    heading: FINDINGS[finding].row,
    cell: (side: Color) => count(fair, side, finding),
  }));
  return sidesTable('Fair verdicts', rows);
}

function count({ model, verdicts }: FairReview, side: Color, finding: Finding): TemplateResult {
  const plies = (verdicts?.plies ?? [])
    .filter((judged) => judged.by === side && findingOf(judged) === finding)
    .map(({ ply }) => ply);
  const title = `Go to ${COLOR_NAMES[side]}'s next ${finding} move`;
  return plyCount(model, plies, title, FINDINGS[finding].tone);
}
