import { msg, str } from '@lit/localize';
import { formatNumber } from '../../../core/language/format';
import { UnreadableError } from '../../../domain/tree/model/unreadable';
import type { Puzzle } from '../model/puzzle';
import { cellsOf, layoutOfHeader, layoutOfRow, type CsvLayout } from './layout';
import { PuzzleFileError, linesOf } from './lines';
import { puzzleOf } from './row';

export const MAX_LINES = 100_000;
const MAX_TITLE_LINES = 100;
/** A quoted cell may hold line breaks, but a stray quotation mark must not swallow the file. */
const MAX_LINES_PER_ROW = 20;

const NO_PUZZLES = msg(
  'No puzzles were found. A puzzle file has rows with a FEN and Moves, as Lichess writes them.',
);
const TOO_LONG = msg(
  str`Only a file’s first ${formatNumber(MAX_LINES)} lines are read. Split it to load the rest.`,
);

export interface BadRow {
  /** Counts from 1. */
  readonly line: number;
  readonly cause: string;
}

/**
 * Streams a Lichess puzzle file's rows. If it throws `PuzzleFileError`, earlier rows come first.
 */
export async function* readPuzzles(file: Blob): AsyncGenerator<Puzzle | BadRow> {
  const rows = new Rows();
  let failure: unknown;
  try {
    for await (const line of linesOf(file)) {
      rows.push(line);
      yield* rows.drain(MAX_LINES_PER_ROW);
    }
  } catch (error) {
    failure = error;
  }
  yield* rows.drain(0);
  if (failure instanceof Error) throw failure;
  if (!rows.found) throw new PuzzleFileError(NO_PUZZLES);
}

/** Buffers incoming lines and parses them into rows. */
class Rows {
  found = false;
  private layout: CsvLayout | null = null;
  private readonly waiting: string[] = [];
  private taken = 0;

  push(line: string): void {
    if (this.taken + this.waiting.length >= MAX_LINES) throw new PuzzleFileError(TOO_LONG);
    this.waiting.push(line);
    if (this.layout) return;
    this.layout = layoutOfHeader(line);
    if (this.layout) this.take(this.waiting.length);
    else if ((this.layout = layoutOfRow(line))) this.skipTitle(this.layout);
    else if (this.waiting.length > MAX_TITLE_LINES) throw new PuzzleFileError(NO_PUZZLES);
  }

  /** Reads rows until only `ahead` lines are left. */
  *drain(ahead: number): Generator<Puzzle | BadRow> {
    while (this.layout && this.waiting.length > ahead) {
      // Files that were concatenated have a header each.
      const header = layoutOfHeader(this.waiting[0] ?? '');
      if (header) {
        this.layout = header;
        this.take(1);
        continue;
      }
      const row = this.readRow(this.layout);
      if (!row) continue;
      this.found = true;
      yield row;
    }
  }

  /** Returns null for a blank row, a comment or a Markdown fence. */
  private readRow(layout: CsvLayout): Puzzle | BadRow | null {
    const line = this.taken + 1;
    const cells = this.takeCells(layout);
    if (!cells) return { line, cause: msg('A quotation mark is not closed.') };
    if (!cells.some(Boolean) || /^(# |#$|```)/.test(cells[0] ?? '')) return null;
    try {
      return puzzleOf(cells, layout);
    } catch (error) {
      if (error instanceof UnreadableError) return { line, cause: error.message };
      throw error;
    }
  }

  private takeCells({ delimiter }: CsvLayout): string[] | null {
    for (let height = 1; height <= Math.min(MAX_LINES_PER_ROW, this.waiting.length); height++) {
      const cells = cellsOf(this.waiting.slice(0, height).join('\n'), delimiter);
      if (!cells) continue;
      this.take(height);
      return cells;
    }
    this.take(1);
    return null;
  }

  /** Skips the title of a file with no header: all lines before the first that has moves. */
  private skipTitle({ delimiter, columns }: CsvLayout): void {
    const hasMoves = (line: string) =>
      /[a-h][1-8]/.test(cellsOf(line, delimiter)?.[columns.moves] ?? '');
    const first = this.waiting.findIndex(hasMoves);
    this.take(first < 0 ? this.waiting.length - 1 : first);
  }

  private take(lines: number): void {
    this.waiting.splice(0, lines);
    this.taken += lines;
  }
}
