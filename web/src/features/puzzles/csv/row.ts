import { msg, str } from '@lit/localize';
import { readFen } from '../../../domain/tree/model/fen';
import { playLine, uciOf } from '../../../domain/tree/model/moves';
import { UnreadableError } from '../../../domain/tree/model/unreadable';
import type { Puzzle } from '../model/puzzle';
import type { Column, CsvLayout } from './layout';

const MAX_MOVES = 100;
const MAX_THEMES = 16;
const MAX_NAME_LENGTH = 40;
const NO_VALUE = /^(|-|n\/?a|#n\/a|nan|null|none|\\n)$/i;
// A spreadsheet may add a thousands separator or decimals, in any locale's format.
const RATING = /^(\d[,.' ’]?\d{3}|\d{1,3})(?:[.,]\d{1,2})?$/;

/** Reads one row of a Lichess puzzle file. Throws `UnreadableError`. */
export function puzzleOf(cells: readonly string[], { columns }: CsvLayout): Puzzle {
  const cell = (column: Column) => cells[columns[column]] ?? '';
  // A row that is cut off within its moves could otherwise be read as a shorter puzzle.
  if (cells.length <= Math.max(columns.fen, columns.moves, columns.rating)) {
    throw new UnreadableError(msg('The row has too few columns.'));
  }
  if (!cell('fen')) throw new UnreadableError(msg('The FEN is missing.'));

  // Lichess's FEN is the position before the opponent's move, which is the first one listed.
  const [lead, ...answer] = readMoves(readFen(cell('fen')).fen, cell('moves'));
  if (!lead || answer.length % 2 === 0) {
    throw new UnreadableError(
      msg('The moves must begin with the opponent’s and end with the solver’s.'),
    );
  }
  const solution = answer.map(uciOf);
  return {
    id: hashOf([lead.fen, ...solution].join(' ')),
    name: cell('puzzleid').slice(0, MAX_NAME_LENGTH),
    fen: lead.fen,
    lastMove: uciOf(lead),
    solution,
    rating: readRating(cell('rating')),
    themes: readThemes(cell('themes')),
  };
}

function readMoves(fen: string, text: string): ReturnType<typeof playLine> {
  const moves = text.match(/[^\s,]+/g) ?? [];
  if (moves.length === 0) throw new UnreadableError(msg('The moves are missing.'));
  if (moves.length > MAX_MOVES)
    throw new UnreadableError(msg(str`It has over ${MAX_MOVES} moves.`));
  const line = playLine(fen, moves);
  const bad = moves.find((_, index) => !line[index]?.from);
  if (bad)
    throw new UnreadableError(msg(str`“${bad.slice(0, MAX_NAME_LENGTH)}” is not a legal move.`));
  return line;
}

function readRating(text: string): number | null {
  if (NO_VALUE.test(text)) return null;
  const spelled = /^\d\.\d+e\+?0?[23]$/i.test(text) ? Number(text).toFixed() : text;
  const digits = RATING.exec(spelled)?.[1]?.replace(/\D/g, '');
  if (!digits)
    throw new UnreadableError(msg(str`“${text.slice(0, MAX_NAME_LENGTH)}” is not a rating.`));
  return Number(digits);
}

function readThemes(text: string): string[] {
  const themes = NO_VALUE.test(text) ? [] : (text.match(/[^\s,]+/g) ?? []);
  return themes.slice(0, MAX_THEMES).map((theme) => theme.slice(0, MAX_NAME_LENGTH));
}

/** A 64-bit FNV-1a hash, used as the id because spreadsheets change ids such as `00008` to `8`. */
function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const letter of text) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(36);
}
