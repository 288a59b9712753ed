// Text before a game, such as a title. It is skipped, but never a move in it.

const MOVE = String.raw`(?:[KQRBNPDTLSFAC♔-♟]?[a-h]?[1-8]?[-x:]?[a-h][1-8]|O-O)(?!\w)`;
const BEGINS_LIKE_PGN = new RegExp(String.raw`^\s*(?:[[{;%(]|(?:\d+[\s.…*]*)?${MOVE})`);
const GAME_AFTER_PROSE = new RegExp(String.raw`(?<![\w.])1 ?\.[\s*]*${MOVE}|\[\s*\w+\s*"`);
const MOVE_IN_PROSE = new RegExp(String.raw`(?<![\w/=@#-])${MOVE}(?![/@]|\.[a-z]{2,4}\b)`);

export interface Preface {
  readonly length: number;
  /** Something in it that looks like a move. */
  readonly stray: RegExpExecArray | null;
}

export function prefaceOf(pgn: string): Preface {
  const length = BEGINS_LIKE_PGN.test(pgn) ? 0 : Math.max(0, pgn.search(GAME_AFTER_PROSE));
  return { length, stray: MOVE_IN_PROSE.exec(pgn.slice(0, length)) };
}
