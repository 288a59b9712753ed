// The moderator's words, by the announcement's name. Each is a whole sentence about one side.

import { msg, str } from '@lit/localize';
import type { Direction } from '../../core/chess/check-lines';
import type { Move, Square } from '../../core/chess/square';
import { formatList } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { Announcement, Ruleset } from '../../core/protocol/frames';

type Phrases = Readonly<Partial<Record<string, (side: string) => string>>>;

export const ATTEMPTS: Phrases = {
  no_such_piece: (side) => msg(str`${side} — no such piece`),
  no_legal_moves: (side) => msg(str`${side} — that piece has no moves`),
  wont_help: (side) => msg(str`${side} — won't help you`),
  illegal_move: (side) => msg(str`${side} — illegal move`),
  nonsense: (side) => msg(str`${side} — nonsense`),
};

export const DRAWS: Readonly<Partial<Record<string, string>>> = {
  draw_agreed: msg('Draw agreed'),
  draw_stalemate: msg('Draw by stalemate'),
  draw_insufficient: msg('Draw by insufficient material'),
  draw_threefold: msg('Draw by threefold repetition'),
  draw_fivefold: msg('Draw by fivefold repetition'),
  draw_fifty: msg('Draw by the fifty-move rule'),
  draw_move_limit: msg('Draw by the limit of 1,000 moves'),
  draw_seventyfive: msg('Draw by the seventy-five-move rule'),
};

// These two are keyed by what follows `white_` or `black_`.
export const MOVES: Phrases = {
  moved: (side) => msg(str`${side} moved`),
  moved_captured: (side) => msg(str`${side} moved and captured`),
  moved_captured_ep: (side) => msg(str`${side} moved and captured en passant`),
  castled_kingside: (side) => msg(str`${side} castled kingside`),
  castled_queenside: (side) => msg(str`${side} castled queenside`),
};

export const ENDINGS: Phrases = {
  checkmate: (side) => msg(str`${side} gives checkmate`),
  captured_king: (side) => msg(str`${side} took the king`),
  stalemated: (side) => msg(str`${side} is stalemated, and loses`),
  resigned: (side) => msg(str`${side} resigned`),
  abandoned: (side) => msg(str`${side} left the game`),
  out_of_time: (side) => msg(str`${side} is out of time`),
};

export const DIRECTIONS: Readonly<Record<Direction, string>> = {
  rank: msg('on the rank'),
  file: msg('on the file'),
  long_diagonal: msg('on the long diagonal'),
  short_diagonal: msg('on the short diagonal'),
  knight: msg('from a knight'),
};

export function checkPhrase(side: string, directions: readonly Direction[]): string {
  if (directions.length === 0) return msg(str`${side} is in check`);
  const origin = formatList(directions.map((direction) => DIRECTIONS[direction]));
  return msg(str`${side} is in check ${origin}`);
}

export function capturePhrase(side: string, square: Square, taken: Announcement['taken']): string {
  if (taken === 'pawn') return msg(str`${side} captured a pawn on ${square}`);
  if (taken === 'piece') return msg(str`${side} captured a piece on ${square}`);
  return msg(str`${side} captured on ${square}`);
}

export function enPassantPhrase(side: string, square: Square): string {
  return msg(str`${side} captured en passant on ${square}`);
}

export function hasAnyPhrase(side: string, ruleset?: Ruleset): string {
  if (ruleset?.pawnCaptures === 'whether') return msg(str`${side} can capture with a pawn`);
  return ruleset?.oneTryFrees
    ? msg(str`${side} asked “Any?” — yes, a pawn must try`)
    : msg(str`${side} asked “Any?” — yes, a pawn must capture`);
}

export function noAnyPhrase(side: string): string {
  return msg(str`${side} asked “Any?” — no pawn can capture`);
}

export function capturingPawnsPhrase(side: string, squares: readonly string[]): string {
  const list = formatList([...squares]);
  return plural(squares.length, {
    one: msg(str`${side} can capture with the pawn on ${list}`),
    other: msg(str`${side} can capture with the pawns on ${list}`),
  });
}

export function pawnCapturesPhrase(side: string, count: number): string {
  return plural(count, {
    one: msg(str`${side} has ${count} pawn capture`),
    other: msg(str`${side} has ${count} pawn captures`),
  });
}

export function promotionPhrase(side: string): string {
  return msg(str`${side} promoted a pawn`);
}

export function takebackPhrase(side: string): string {
  return msg(str`${side} took back a move`);
}

export function drawOfferPhrase(side: string): string {
  return msg(str`${side} offers a draw`);
}

export function rematchOfferPhrase(side: string): string {
  return msg(str`${side} offers a rematch`);
}

export function withSquares(sentence: string, { from, to }: Move): string {
  return msg(str`${sentence}, ${from} to ${to}`);
}
