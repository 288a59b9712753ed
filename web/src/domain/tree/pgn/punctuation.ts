// Tells PGN's `;` and `*` from the same characters as people use them among moves.

import { MOVE, MOVE_NUMBER, SCORE, SIGN } from './notation';
import { lineAt } from './preface';

const LOOK_BEHIND = 20;
const LOOK_AHEAD = 5000;

const REMARK = String.raw`\{[^{}]*\}|\$\d+|${SIGN}`;
const MARKS = new RegExp(`${REMARK}|[+#*]`, 'g');
const ITEM = `(?:${MOVE_NUMBER})?${MOVE}`;
// A numbered item may hold a slip, which has to be reported and not taken for a comment.
const LIST_GOES_ON = new RegExp(
  String.raw`^(?:${ITEM}(?: ${ITEM})?|${MOVE_NUMBER}[^ ;]+(?: [^ ;]+)?) ?; ?(?:\d|${ITEM}|$)`,
);
const LIST_WORD = new RegExp(String.raw`^(?:\d*[.…]*|${ITEM}\.?|${SCORE}\.?)$`);
const BEGINS_WITH_MOVES = new RegExp(`^(?:${MOVE_NUMBER}${MOVE}|${ITEM}(?: ${ITEM}| ?;|$))`);

const REMARKS = new RegExp(String.raw`^(?:[\s,;]|${REMARK})*`);
const LATER_MOVE = new RegExp(String.raw`^(?:\(\s*|(?!1 ?\.(?! *\.)))${MOVE_NUMBER}${MOVE}`);
const A_MOVE = new RegExp(`^${MOVE}`);
const A_SCORE = new RegExp(`^${SCORE}`);
const AWAITS_REPLY = new RegExp(String.raw`\d\.[\s*]*${MOVE}[+#!? ]*$`);

/** Whether the `;` at this place parts a list of moves, and does not begin a comment. */
export function partsMoves(pgn: string, at: number): boolean {
  const before = pgn.slice(pgn.lastIndexOf('\n', at) + 1, at);
  if (!before.trim()) return false;
  const rest = withoutMarks(lineAt(pgn, at + 1));
  const isAttached = before === before.trimEnd();
  const isLastItem = isAttached && rest.split(' ').every((word) => LIST_WORD.test(word));
  return isLastItem || LIST_GOES_ON.test(rest);
}

export function beginsWithMoves(comment: string): boolean {
  return BEGINS_WITH_MOVES.test(withoutMarks(comment));
}

/** Whether the game goes on after the `*` at this place, which then is not its result. */
export function marksAFootnote(pgn: string, at: number): boolean {
  const before = pgn.slice(Math.max(0, at - LOOK_BEHIND), at);
  const ahead = pgn.slice(at + 1, at + LOOK_AHEAD);
  const [isLast, isAttached] = [!lineAt(ahead, 0).replace(REMARKS, ''), /[\w+#!?]$/.test(before)];
  const after = ahead.replace(REMARKS, '');
  if (LATER_MOVE.test(after)) return true;
  // On the line below, a move could as well be the first of a game without numbers.
  if (A_MOVE.test(after)) return !isLast || /^[,;]/.test(ahead) || AWAITS_REPLY.test(before);
  if (A_SCORE.test(after)) return isAttached || !isLast;
  return isAttached && !isLast && !/^(?:\[|1 ?\.)/.test(after);
}

function withoutMarks(text: string): string {
  // The `=` of a promotion is no sign.
  return text
    .replace(/=(?=[QRBN])/g, '')
    .replace(MARKS, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
