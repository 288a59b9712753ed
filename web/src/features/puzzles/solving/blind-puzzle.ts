import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import '../../../widgets/practice/retry';
import type { Puzzle } from '../model/puzzle';
import { recordAttempt } from '../storage/stored-puzzles';

/** A puzzle from a blind or fog game: the same turn, before the same moderator. */
export function blindPuzzle(puzzle: Puzzle, next?: Puzzle): TemplateResult {
  const onward = next
    ? { href: `/puzzles/${next.id}`, label: msg('Next puzzle') }
    : { href: '/puzzles', label: msg('All puzzles') };
  return html`<hb-retry
    .gameId=${puzzle.origin?.game ?? ''}
    .ply=${(puzzle.origin?.ply ?? 0) + 1}
    .onward=${onward}
    @retry-verdict=${({ detail }: CustomEvent<boolean>) => recordAttempt(puzzle, detail)}
  ></hb-retry>`;
}
