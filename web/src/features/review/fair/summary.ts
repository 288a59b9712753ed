import { msg } from '@lit/localize';
import type { TemplateResult } from 'lit';
import { type Color } from '../../../core/chess/piece';
import { plyCount, sidesTable } from '../analysis/sides-table';
import type { FairReview } from './fair-review';
import { findingOf, FINDINGS, type Finding } from './findings';

const GO_TO_NEXT: Record<Finding, Record<Color, string>> = {
  bad: { w: msg("Go to White's next bad move"), b: msg("Go to Black's next bad move") },
  lucky: { w: msg("Go to White's next lucky move"), b: msg("Go to Black's next lucky move") },
  unlucky: { w: msg("Go to White's next unlucky move"), b: msg("Go to Black's next unlucky move") },
  unsure: { w: msg("Go to White's next unsure move"), b: msg("Go to Black's next unsure move") },
  sound: { w: msg("Go to White's next sound move"), b: msg("Go to Black's next sound move") },
};

/** A table of each side's moves by verdict. Clicking a count goes to the next such move. */
export function fairSummary(fair: FairReview): TemplateResult {
  const rows = (Object.keys(FINDINGS) as Finding[]).map((finding) => ({
    heading: FINDINGS[finding].row,
    cell: (side: Color) => count(fair, side, finding),
  }));
  return sidesTable(msg('Fair verdicts'), rows);
}

function count({ model, verdicts }: FairReview, side: Color, finding: Finding): TemplateResult {
  const plies = (verdicts?.plies ?? [])
    .filter((judged) => judged.by === side && findingOf(judged) === finding)
    .map(({ ply }) => ply);
  const title = GO_TO_NEXT[finding][side];
  return plyCount(model, plies, title, FINDINGS[finding].tone);
}
