// The coach's reasons in words. A piece is always a sentence's subject, so that one form of its
// name serves in every language.

import { msg, str } from '@lit/localize';
import type { PieceType } from '../../core/chess/piece';
import { fileOf, rankOf } from '../../core/chess/square';
import { formatList, formatPercent } from '../../core/language/format';
import { locale } from '../../core/language/language';
import type { FairPly, FaultReason } from '../../core/protocol/coach';
import { DIRECTIONS } from '../moderator/phrases';
import { moveNumberAt, tryName, type Turn } from './turn';
import { triesIn } from './verdicts';

const ALL_BUT_SURE = 0.97;
const KIND_IN_DOUBT = 0.25;

const A_PIECE: Readonly<Record<PieceType, string>> = {
  k: msg('the king'),
  q: msg('a queen'),
  r: msg('a rook'),
  b: msg('a bishop'),
  n: msg('a knight'),
  p: msg('a pawn'),
};

const THE_PIECE: Readonly<Record<PieceType, string>> = {
  k: msg('the king'),
  q: msg('the queen'),
  r: msg('the rook'),
  b: msg('the bishop'),
  n: msg('the knight'),
  p: msg('the pawn'),
};

/** A verdict's reasons as paragraphs, in which no sentence comes twice. */
export interface Explanation {
  readonly ofMove: readonly string[];
  /** About tries that were refused before it. */
  readonly ofTries: readonly string[];
}

export function explain(judged: FairPly, turn: Turn): Explanation {
  const { reasons, tries, plan, ply, heat } = judged;
  const said = new Set<string>();
  const paragraph = (reason: FaultReason, advised?: string) => {
    const sentences = [...faultOf(reason, turn, heat, advised), clueOf(reason, turn, ply)];
    const unsaid = sentences.filter((sentence) => sentence && !said.has(sentence));
    for (const sentence of unsaid) said.add(sentence);
    return unsaid.map(capitalised).join(' ');
  };
  // Under touch-move a refused try is part of the move, since it chose the piece.
  const isOfTry = ({ move }: FaultReason) =>
    (!turn.ruleset?.touchMove || judged.verdict === 'sound') &&
    tries.some((it) => it.move === move);
  const impossible = reasons.filter(({ kind }) => kind === 'ruled_out');
  const others = reasons.filter(({ kind }) => kind !== 'ruled_out');
  const calls = [...new Set(impossible.map(({ call }) => call))];
  return {
    ofMove: others.filter((it) => !isOfTry(it)).map((it) => paragraph(it, triesIn(plan)[0])),
    ofTries: [
      ...others.filter(isOfTry).map((reason) => {
        const move = tryName(reason.move, turn);
        return `${msg(str`The try ${move} was refused, but would have been bad.`)} ${paragraph(reason, reason.better ?? '')}`;
      }),
      ...calls.map((call) => {
        const names = impossible
          .filter((it) => it.call === call)
          .map((it) => tryName(it.move, turn));
        return `${msg(str`There was no point in trying ${formatList(names, 'disjunction')}.`)} ${proofOf(call)}`;
      }),
    ],
  };
}

/** The plan's first try is `advised`, and need not be named here too. */
function faultOf(
  reason: FaultReason,
  turn: Turn,
  heat: readonly number[],
  advised?: string,
): string[] {
  const [move, better] = [tryName(reason.move, turn), tryName(reason.better ?? '', turn)];
  const square = reason.square ?? '';
  const chance = formatPercent(Math.min(reason.chance ?? 0, 0.99));
  const piece = THE_PIECE[reason.piece ?? 'p'];
  switch (reason.kind) {
    case 'missed_capture':
      return [
        whatStoodThere(reason, heat),
        reason.better === advised ? '' : msg(str`It was worth trying ${better}.`),
      ];
    case 'missed_mate':
      return (reason.chance ?? 0) >= ALL_BUT_SURE
        ? [msg(str`There was a mate with ${better}.`)]
        : [msg(str`The chance of a mate with ${better} was ${chance}.`)];
    case 'missed_promotion':
      return [msg(str`It was worth trying ${better}, for a new queen.`)];
    case 'left_in_danger':
      return [
        msg(str`${piece} on ${square} stayed in danger, with a risk of ${chance} of being taken.`),
        attackerOf(reason),
      ];
    case 'moved_into_danger':
      return [
        msg(str`On ${square}, ${piece} ran a risk of ${chance} of being taken at once.`),
        attackerOf(reason),
      ];
    case 'costly_capture':
      return [
        msg(
          str`A capture tells the opponent where to strike. On ${square}, ${piece} ran a risk of ${chance} of being taken back.`,
        ),
      ];
    case 'stalemate_risk':
      return [msg(str`The risk that ${move} would stalemate was ${chance}.`)];
    case 'bound_piece':
      return [
        msg(
          str`The try ${move} was likely to be refused (${chance}), and then ${piece} had to move anyway.`,
        ),
      ];
    case 'bound_to_capture':
      return [msg('A yes to “Any?” obliges a pawn to capture, and that was not wanted here.')];
    case 'slow_mate':
      return slowMate(reason, better);
    case 'left_unguarded':
      return [msg(str`After ${move}, ${piece} on ${square} had no guard.`)];
    default:
      return [msg(str`No one capture explains it, but the pieces stood better after ${better}.`)];
  }
}

function whatStoodThere(reason: FaultReason, heat: readonly number[]): string {
  const [piece, square, likely] = [A_PIECE[reason.piece ?? 'p'], reason.square, reason.chance ?? 0];
  const chance = formatPercent(likely);
  const occupied = square ? (heat[8 * rankOf(square) + fileOf(square)] ?? 0) / 100 : 0;
  // The board shows the chance of any piece there, and the words should not seem to contradict it.
  if (occupied - likely >= KIND_IN_DOUBT)
    return msg(str`Something stood on ${square} (${formatPercent(occupied)}), perhaps ${piece}.`);
  if (likely >= ALL_BUT_SURE) return msg(str`${piece} stood on ${square}.`);
  return likely >= 0.5
    ? msg(str`${piece} probably stood on ${square} (${chance}).`)
    : msg(str`${piece} may have stood on ${square} (${chance}).`);
}

function attackerOf({ attacker }: FaultReason): string {
  return attacker ? msg(str`The likeliest attacker was ${A_PIECE[attacker]}.`) : '';
}

function slowMate({ movesToMate, kingSquares }: FaultReason, better: string): string[] {
  const [[slow, quick], [wide, narrow]] = [movesToMate ?? [0, 0], kingSquares ?? [0, 0]];
  return [
    msg(str`It brought mate no nearer: about ${slow} moves to go, and ${quick} after ${better}.`),
    narrow < wide ? msg(str`That leaves the king ${narrow} squares, instead of ${wide}.`) : '',
  ];
}

function clueOf(
  { call, ply, directions = [] }: FaultReason,
  { startFen }: Turn,
  now: number,
): string {
  const number = moveNumberAt(ply ?? 0, startFen);
  const origin = formatList(directions.map((direction) => DIRECTIONS[direction]));
  switch (call) {
    case 'capture':
      return msg(str`The clue was a capture at move ${number}.`);
    case 'check':
      return origin
        ? msg(str`The clue was the check ${origin} at move ${number}.`)
        : msg(str`The clue was the check at move ${number}.`);
    case 'pawn_tries':
      return msg(str`The clue was the pawn capture that was called at move ${number}.`);
    case 'refusal':
      return msg(str`The clue was a try that was refused at move ${number}.`);
    case 'seen':
      return ply === now
        ? msg('It was in sight.')
        : msg(str`It had been in sight at move ${number}.`);
    case 'own_capture':
      return msg(str`Its own capture at move ${number} had told the opponent where it stood.`);
    case 'their_pawn_tries':
      return msg(
        str`The warning came at move ${number}, when the opponent was told of a pawn capture.`,
      );
    default:
      return '';
  }
}

function proofOf(call: FaultReason['call']): string {
  switch (call) {
    case 'check':
      return msg('That could not have ended the check.');
    case 'no_pawn_tries':
      return msg('The calls had shown that no pawn could capture.');
    case 'pawn_tries':
      return msg('Only other pawns had been called.');
    case 'refusal':
      return msg('An earlier refusal had ruled that out.');
    default:
      return msg('That is not possible, whatever is hidden.');
  }
}

function capitalised(sentence: string): string {
  return sentence.charAt(0).toLocaleUpperCase(locale().tag) + sentence.slice(1);
}
