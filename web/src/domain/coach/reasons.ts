// The coach's reasons in words. A piece is always a sentence's subject, so that one form of its
// name serves in every language.

import { msg, str } from '@lit/localize';
import type { PieceType } from '../../core/chess/piece';
import { formatList, formatPercent } from '../../core/language/format';
import { locale } from '../../core/language/language';
import type { FaultReason } from '../../core/protocol/coach';
import { DIRECTIONS } from '../moderator/phrases';
import { moveNumberAt, tryName, type Turn } from './turn';

const ALL_BUT_SURE = 0.97;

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

export function reasonInWords(reason: FaultReason, turn: Turn): string {
  const sentences =
    reason.kind === 'ruled_out'
      ? [ruledOut(reason, tryName(reason.move, turn))]
      : [...faultOf(reason, turn), clueOf(reason, turn)];
  return sentences.filter(Boolean).map(capitalised).join(' ');
}

function faultOf(reason: FaultReason, turn: Turn): string[] {
  const [move, better] = [tryName(reason.move, turn), tryName(reason.better ?? '', turn)];
  const [square, chance] = [reason.square ?? '', formatPercent(reason.chance ?? 0)];
  const piece = THE_PIECE[reason.piece ?? 'p'];
  switch (reason.kind) {
    case 'missed_capture':
      return [whatStoodThere(reason), msg(str`It was worth trying ${better}.`)];
    case 'missed_mate':
      return (reason.chance ?? 0) >= ALL_BUT_SURE
        ? [msg(str`There was a mate with ${better}.`)]
        : [msg(str`There was a ${chance} chance of mate with ${better}.`)];
    case 'missed_promotion':
      return [msg(str`It was worth trying ${better}, for a new queen.`)];
    case 'left_in_danger':
      return [
        msg(str`${piece} on ${square} was left with a ${chance} risk of being taken.`),
        attackerOf(reason),
      ];
    case 'moved_into_danger':
      return [
        msg(str`On ${square}, ${piece} ran a ${chance} risk of being taken at once.`),
        attackerOf(reason),
      ];
    case 'costly_capture':
      return [
        msg(
          str`A capture gives a piece away. After ${move}, ${piece} ran a ${chance} risk of being taken back.`,
        ),
      ];
    case 'stalemate_risk':
      return [msg(str`There was a ${chance} risk that ${move} would stalemate.`)];
    case 'bound_piece':
      return [
        msg(
          str`There was a ${chance} risk that ${move} would be refused, and then ${piece} had to move anyway.`,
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

function whatStoodThere(reason: FaultReason): string {
  const [piece, square, likely] = [A_PIECE[reason.piece ?? 'p'], reason.square, reason.chance ?? 0];
  const chance = formatPercent(likely);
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

function clueOf({ call, ply, directions = [] }: FaultReason, { startFen }: Turn): string {
  const number = moveNumberAt(ply ?? 0, startFen);
  const origin = formatList(directions.map((direction) => DIRECTIONS[direction]));
  switch (call) {
    case 'capture':
      return msg(str`The clue was its capture at move ${number}.`);
    case 'check':
      return origin
        ? msg(str`The clue was the check ${origin} at move ${number}.`)
        : msg(str`The clue was the check at move ${number}.`);
    case 'pawn_tries':
      return msg(str`The clue was the pawn capture that was called at move ${number}.`);
    case 'refusal':
      return msg(str`The clue was a try that was refused at move ${number}.`);
    case 'seen':
      return msg(str`That piece was in sight at move ${number}.`);
    case 'own_capture':
      return msg(str`Its own capture at move ${number} had told the opponent where it stood.`);
    case 'their_pawn_tries':
      return msg(str`The warning was the opponent’s pawn capture, called at move ${number}.`);
    default:
      return '';
  }
}

function ruledOut({ call }: FaultReason, move: string): string {
  switch (call) {
    case 'check':
      return msg(str`The try ${move} could not have ended that check.`);
    case 'no_pawn_tries':
      return msg(
        str`The try ${move} could not work: the calls had shown that no pawn could capture.`,
      );
    case 'pawn_tries':
      return msg(str`The try ${move} could not work: that pawn was not among those called.`);
    case 'refusal':
      return msg(str`The try ${move} could not work: an earlier refusal had ruled it out.`);
    default:
      return msg(str`The try ${move} could not work, whatever was hidden.`);
  }
}

function capitalised(sentence: string): string {
  return sentence.charAt(0).toLocaleUpperCase(locale().tag) + sentence.slice(1);
}
