import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { type Color } from '../../../core/chess/piece';
import { findingOf, type Finding } from '../../../domain/coach/verdicts';
import { site } from '../../../platform/router/site';
import type { Fault } from '../../../widgets/components/base/verdict';
import { plyCount, sidesTable } from '../analysis/sides-table';
import type { Coaching } from './coaching';

interface Row {
  readonly heading: string;
  readonly findings: readonly Finding[];
  readonly tone?: Fault;
  readonly goToNext: Readonly<Record<Color, string>>;
}

const ROWS: readonly Row[] = [
  {
    heading: msg('Bad'),
    findings: ['bad', 'lucky'],
    tone: 'mistake',
    goToNext: { w: msg("Go to White's next bad move"), b: msg("Go to Black's next bad move") },
  },
  {
    heading: msg('Doubtful'),
    findings: ['unsure'],
    goToNext: {
      w: msg("Go to White's next unsure move"),
      b: msg("Go to Black's next unsure move"),
    },
  },
  {
    heading: msg('Only unlucky'),
    findings: ['unlucky'],
    goToNext: {
      w: msg("Go to White's next unlucky move"),
      b: msg("Go to Black's next unlucky move"),
    },
  },
];

/** A table of each side's moves by verdict. Clicking a count goes to the next such move. */
export function coachSummary({ model, plies }: Coaching): TemplateResult {
  const rows = ROWS.map(({ heading, findings, tone, goToNext }) => ({
    heading,
    cell: (side: Color) => {
      const own = [...plies.values()].filter(({ by }) => by === side);
      const found = own.filter((judged) => findings.includes(findingOf(judged)));
      const numbers = found.map(({ ply }) => ply);
      return own.length > 0 ? plyCount(model, numbers, goToNext[side], tone) : '–';
    },
  }));
  const progress = html`<p class="progress-link">
    <a href="/progress">${msg('Your progress')}</a>
  </p>`;
  return html`${sidesTable(msg('The coach’s verdicts'), rows)}
  ${site.hasProgress && model.you ? progress : nothing}`;
}
