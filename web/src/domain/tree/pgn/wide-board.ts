// Chess.com's PGN4, in which a game of two is written on a board of 14 by 14, where a1 is d4.

import { msg } from '@lit/localize';
import type { Tags } from '../model/tags';
import { UnreadableError } from '../model/unreadable';
import { variantNamed } from '../model/variant';
import type { Token } from './tokens';

const SQUARES = /([d-k])(1[01]|[4-9])/g;
const OFF_THE_BOARD = /[i-k]\d|[d-k](?:9|1[01])/;
/** They stand in place of a move, for a resignation and a loss on time. */
const ENDINGS = ['R', 'T'];

/** Returns any other game as it is. Throws `UnreadableError`. */
export function onTheUsualBoard(movetext: Token[], tags: Tags): Token[] {
  const isWide = movetext.some(({ kind, text }) => kind === 'word' && OFF_THE_BOARD.test(text));
  if (!isWide || variantNamed(tags.get('Variant')) !== 'fog') return movetext;
  if ((tags.get('StartFen4') ?? '2PC') !== '2PC') {
    throw new UnreadableError(
      msg("Chess.com's PGN4 can be read only from the usual starting position."),
    );
  }
  return movetext
    .filter(({ kind, text }) => kind !== 'word' || !ENDINGS.includes(text))
    .map((token) => (token.kind === 'word' ? { ...token, text: narrowed(token.text) } : token));
}

/** A capture also names the piece that is taken. */
function narrowed(move: string): string {
  const square = (_: string, file: string, rank: string) =>
    `${String.fromCharCode(file.charCodeAt(0) - 3)}${Number(rank) - 3}`;
  return move.replace(/x[KQRBN]/, 'x').replace(SQUARES, square);
}
