// Tells PGN's `;` and `*` from the same characters as people use them among moves.

import { MOVE, MOVE_NUMBER, SCORE } from './notation';
import { lineAt } from './preface';

const LONGEST_ITEM = 20;
const LOOK_AHEAD = 5000;

const ITEM = String.raw`(?:${MOVE_NUMBER})?${MOVE}[+#!?]*`;
const LIST_GOES_ON = new RegExp(
  String.raw`^(?:${MOVE_NUMBER}[^\s;]+(?:\s+[^\s;]+)?|${ITEM}(?:\s+${ITEM})?)\s*;\s*(?:\d|${ITEM}|$)`,
);
const LIST_WORD = new RegExp(String.raw`^(?:\d*[.…]*|${ITEM}|${SCORE}|\*)\.?$`);
const BEGINS_WITH_MOVES = new RegExp(
  String.raw`^(?:${MOVE_NUMBER}${MOVE}|${ITEM}(?:\s+${ITEM}|$))`,
);

const REMARKS = /^(?:[\s,;!?]|\{[^{}]*\}|\$\d+)*/;
const LATER_MOVE = new RegExp(String.raw`^(?:\(\s*|(?!1 ?\.(?! *\.)))${MOVE_NUMBER}${MOVE}`);
const A_MOVE = new RegExp(`^${MOVE}`);
const A_SCORE = new RegExp(`^${SCORE}`);
const AWAITS_REPLY = new RegExp(String.raw`\d\.[\s*]*${MOVE}[+#!? ]*$`);

/** Whether the `;` at this place parts a list of moves, and does not begin a comment. */
export function partsMoves(pgn: string, at: number): boolean {
  const before = pgn.slice(pgn.lastIndexOf('\n', at) + 1, at);
  const rest = lineAt(pgn, at + 1).trim();
  const isAttached = before === before.trimEnd();
  // No other kind of comment can hold a brace, so the server writes these itself.
  if (!before.trim() || (!isAttached && rest.includes('}'))) return false;
  const isLastItem = isAttached && rest.split(/\s+/).every((word) => LIST_WORD.test(word));
  return isLastItem || LIST_GOES_ON.test(rest);
}

export function beginsWithMoves(comment: string): boolean {
  return BEGINS_WITH_MOVES.test(comment.trim());
}

/** Whether the game goes on after the `*` at this place, which then is not its result. */
export function marksAFootnote(pgn: string, at: number): boolean {
  const before = pgn.slice(Math.max(0, at - LONGEST_ITEM), at);
  const ahead = pgn.slice(at + 1, at + LOOK_AHEAD);
  const after = ahead.replace(REMARKS, '');
  if (LATER_MOVE.test(after) || (AWAITS_REPLY.test(before) && A_MOVE.test(after))) return true;
  const isLast = !lineAt(ahead, 0).replace(REMARKS, '');
  const isAttached = /[\w+#!?]$/.test(before);
  if (A_SCORE.test(after)) return isAttached || !isLast;
  return isAttached && !isLast && !/^(?:\[|1 ?\.)/.test(after);
}
