// Text before a game, such as a title. It is skipped, but never a part of the game.

import { FEN, MOVE, MOVE_NUMBER, SCORE, SIGN } from './notation';

const MOVES_IN_A_TITLE = 2;

const BARE_MOVES = String.raw`(?:1[\s;,]+)?${MOVE}(?:\S{0,3}?(?: (?:${SIGN}))?(?:\s*[{$]|[\s,;(]+(?:${MOVE_NUMBER})?${MOVE}|\s+(?:${SCORE}|\*))|[+#!?]*\s*$)`;
const STARTS_GAME = new RegExp(
  String.raw`\s*(?:[[{;%(]|${MOVE_NUMBER}\s*(?:\{|${MOVE})|${BARE_MOVES}|1\.\s*$|${FEN})`,
  'y',
);
const GAME_AFTER_PROSE = new RegExp(String.raw`((?<![\w.])1 ?\.[\s*]*${MOVE})|\[\s*\w+\s*"|${FEN}`);
const NEXT_GAME = new RegExp(String.raw`\s*(?:\[\s*\w+\s*"|1 ?\.(?! *\.)|${FEN})`, 'y');
const ENDS_OR_COMMENTS = new RegExp(String.raw`\s(?:${SCORE}|\*)|\{`);
// Not `0-0`, which prose uses for a score, nor a part of an address or a file's name.
const IN_PROSE = String.raw`(?<![\w/=@#-])(?![0o])${MOVE}(?![/@]|\.[a-z]{2,4}\b)`;
const MENTIONS = new RegExp(IN_PROSE, 'g');
const IN_A_ROW = new RegExp(
  String.raw`${IN_PROSE}(?=[+#!?]*(?:[ \t]+(?:${MOVE_NUMBER})?${IN_PROSE}|(?:[,;] *${IN_PROSE}){2}))`,
);
const BARE_MOVE = new RegExp(String.raw`\s*${MOVE}`, 'y');

export interface Preface {
  readonly end: number;
  /** Something in it that may be a part of the game. */
  readonly stray?: { readonly move: string; readonly offset: number };
}

/** Returns the prose that begins at `start`, up to a FEN, a tag or the moves. */
export function prefaceAt(pgn: string, start: number): Preface {
  let mention: Preface['stray'];
  for (let at = start; at < pgn.length;) {
    const line = lineAt(pgn, at);
    if (line.trim() && matchesAt(STARTS_GAME, line, 0)) {
      // With no move number, nothing shows that a move is the first.
      return { end: at, stray: matchesAt(BARE_MOVE, line, 0) ? mention : undefined };
    }
    const game = GAME_AFTER_PROSE.exec(line);
    const prose = line.slice(0, game?.index);
    const stray = IN_A_ROW.exec(prose);
    if (stray) return { end: at, stray: { move: stray[0], offset: at + stray.index } };
    const isTitle = game?.[1] && namesAnOpening(line.slice(game.index), pgn, at + line.length);
    if (game && !isTitle) return { end: at + game.index };
    const [move] = prose.match(MENTIONS) ?? [];
    if (move) mention = { move, offset: at };
    at += line.length + 1;
  }
  return { end: start };
}

/** Returns the rest of the line. */
export function lineAt(pgn: string, at: number): string {
  const end = pgn.indexOf('\n', at);
  return pgn.slice(at, end < 0 ? undefined : end);
}

/** As in "A repertoire with 1. e4", above the game itself. */
function namesAnOpening(moves: string, pgn: string, below: number): boolean {
  const isShort = (moves.match(MENTIONS)?.length ?? 0) <= MOVES_IN_A_TITLE;
  return isShort && !ENDS_OR_COMMENTS.test(moves) && matchesAt(NEXT_GAME, pgn, below);
}

function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(text);
}
