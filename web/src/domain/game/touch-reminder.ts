import { msg, str } from '@lit/localize';
import type { PieceType } from '../../core/chess/piece';
import type { Square } from '../../core/chess/square';

/** What a player is told who reaches for another piece than the touched one. */
export function touchReminder(type: PieceType, square: Square): string {
  const touched = {
    k: msg(str`You touched the king on ${square}.`),
    q: msg(str`You touched the queen on ${square}.`),
    r: msg(str`You touched the rook on ${square}.`),
    b: msg(str`You touched the bishop on ${square}.`),
    n: msg(str`You touched the knight on ${square}.`),
    p: msg(str`You touched the pawn on ${square}.`),
  };
  return `${touched[type]} ${msg('Choose a square that it can reach.')}`;
}
