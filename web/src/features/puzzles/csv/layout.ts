import Papa from 'papaparse';

const DELIMITERS = [',', ';', '\t', '|'];
const LOOKS_LIKE_A_FEN = /^(\w+\/){7}\w+ [wb] /;

/**
 * The columns that are read, by header name, each with its offset from the FEN in a Lichess file.
 */
const COLUMNS = { puzzleid: -1, fen: 0, moves: 1, rating: 2, themes: 6 } as const;

export type Column = keyof typeof COLUMNS;

export interface CsvLayout {
  readonly delimiter: string;
  /** Each column's index, or -1 if the file has none. */
  readonly columns: Readonly<Record<Column, number>>;
}

/** Returns null if a quotation mark is left open. */
export function cellsOf(text: string, delimiter: string): string[] | null {
  // The parser does not see a cell as quoted if there is a space before its quotation mark.
  const tight = text
    .replaceAll(`${delimiter} "`, `${delimiter}"`)
    .trimEnd()
    .replace(/^[ \ufeff]+/, '');
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  if (errors.length > 0 || data.length > 1) return null;
  return (data[0] ?? []).map(normalizeCell);
}

/** Normalises dashes and spaces. A no-break space in a one-byte encoding arrives as U+FFFD. */
function normalizeCell(cell: string): string {
  return cell
    .normalize('NFKC')
    .replace(/[–—−]/g, '-')
    .replace(/[\s\0\ufffd]+/g, ' ')
    .trim();
}

/** Finds the layout from a header line. Returns null if the line is not a header. */
export function layoutOfHeader(line: string): CsvLayout | null {
  if (!/moves/i.test(line)) return null;
  return findLayout(line, (cells) => {
    const names = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ''));
    return (column) => names.indexOf(column);
  });
}

/** Finds the layout of a file with no header, assuming Lichess's order. Null if there is no FEN. */
export function layoutOfRow(line: string): CsvLayout | null {
  return findLayout(line, (cells) => {
    const fen = cells.findIndex((cell) => LOOKS_LIKE_A_FEN.test(cell));
    return (column) =>
      fen >= 0 && fen + COLUMNS[column] < cells.length ? fen + COLUMNS[column] : -1;
  });
}

function findLayout(
  line: string,
  locate: (cells: string[]) => (column: Column) => number,
): CsvLayout | null {
  for (const delimiter of DELIMITERS) {
    const indexOf = locate(cellsOf(line, delimiter) ?? []);
    const entries = (Object.keys(COLUMNS) as Column[]).map((column) => [column, indexOf(column)]);
    const columns = Object.fromEntries(entries) as CsvLayout['columns'];
    if (columns.fen >= 0 && columns.moves >= 0) return { delimiter, columns };
  }
  return null;
}
