import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { listRow } from '../../../widgets/game-list/list-row';
import { formatDay } from '../../../platform/ui/dates';
import { turnOf } from '../../../domain/tree/model/fen';
import { reviewAddress, whoIsToMove, type AttemptRecord, type Puzzle } from '../model/puzzle';
import { nameTheme } from '../model/themes';
import { ratingOf, titleOf, writeLine } from '../model/wording';

const THEMES_SHOWN = 2;

/** A puzzle still to try, which opens on the board. */
export function puzzleRow(puzzle: Puzzle): TemplateResult {
  const { id, fen, origin, rating } = puzzle;
  const game =
    origin &&
    html`<a class="row-link" href=${reviewAddress(origin, puzzle)}>${msg('See the game')}</a>`;
  return listRow({
    href: `/puzzles/${id}`,
    side: turnOf(fen),
    title: titleOf(puzzle),
    facts: [
      origin?.title,
      origin && !puzzle.blind
        ? whoPlayed(fen, writeLine(fen, [origin.played]))
        : whoIsToMove(puzzle),
      puzzle.blind && msg('Pieces hidden'),
    ],
    end: game ?? (rating && html`<span class="badge">${ratingOf(puzzle)}</span>`),
  });
}

/** A finished attempt, which opens its solution or, if its pieces are hidden, the puzzle again. */
export function attemptRow({ puzzle, solved, at }: AttemptRecord): TemplateResult {
  return listRow({
    href: `/puzzles/${puzzle.id}${puzzle.blind ? '' : '/solution'}`,
    side: turnOf(puzzle.fen),
    title: titleOf(puzzle),
    facts: [
      puzzle.origin?.title ?? ratingOf(puzzle),
      puzzle.themes.slice(0, THEMES_SHOWN).map(nameTheme).join(', '),
      formatDay(at),
    ],
    end: html`<span class="badge" ?data-bright=${solved}
      >${solved ? msg('Solved') : msg('Failed')}</span
    >`,
  });
}

function whoPlayed(fen: string, move: string): string {
  return { w: msg(str`White played ${move}`), b: msg(str`Black played ${move}`) }[turnOf(fen)];
}
