import { msg, str } from '@lit/localize';
import { possibleCastling, readFen } from '../model/fen';
import { Tags } from '../model/tags';
import { UnreadableError } from '../model/unreadable';
import { variantNamed } from '../model/variant';
import type { Token } from './tokens';

export const SECOND_GAME = msg('A second game begins here, and only one can be read.');

// Some programs put the time control into the Variant tag.
const STANDARD_CHESS =
  /^((standard|normal|regular|orthodox|classic(al)?|rapid|blitz|bullet|correspondence)? ?(chess)?|from ?position|\?)$/i;
const KRIEGSPIEL = /^(kriegs?spiel|w(ild)?[ /]?16)$/i;
const CHESS960 = /960|fischer|freestyle/i;
const SHUFFLED_START = /^\s*(\w{8})\/p{8}\/8\/8\/8\/8\/p{8}\/\1 w (\w+)/i;
const ONCE_A_GAME = ['Event', 'White', 'Black'];

/** Throws `UnreadableError` if the tags are of two games, or of an unknown variant. */
export function readHeader(tokens: readonly Token[]): Tags {
  const tags = new Tags();
  for (const [index, token] of tokens.entries()) {
    const [name, value] =
      token.kind === 'fen'
        ? ['FEN', token.text]
        : [token.text, token.value.replace(/\\(["\\])/g, '$1')];
    const fen = name.toUpperCase() === 'FEN' && value.trim() && tags.get('FEN');
    if (fen && readFen(fen).fen !== readFen(value).fen)
      throw new UnreadableError(msg('The game has another FEN before this one. Remove one.'));
    if (token.kind === 'fen') tags.set('SetUp', '1');
    // Some programs write one tag twice in a row.
    const isRepeated = (tags.get(name) ?? value) !== value && tokens[index - 1]?.text !== name;
    if (isRepeated && ONCE_A_GAME.includes(name)) throw new UnreadableError(SECOND_GAME);
    tags.set(name, value);
  }
  const variant = unknownVariant(tags);
  if (variant)
    throw new UnreadableError(
      msg(str`Only standard chess, Kriegspiel and Fog of War can be read, not ${variant}.`),
    );
  return tags;
}

function unknownVariant(tags: Tags): string | null {
  const named = (tags.get('Variant') ?? '').trim();
  const isKnown =
    STANDARD_CHESS.test(named) || KRIEGSPIEL.test(named) || variantNamed(named) === 'fog';
  if (!isKnown) return CHESS960.test(named) ? 'Chess960' : named;
  const [fen = '', , castling = ''] = SHUFFLED_START.exec(tags.get('FEN') ?? '') ?? [];
  const possible = possibleCastling(fen.trim().split(' ')[0] ?? '');
  return castling.split('').every((right) => possible.includes(right)) ? null : 'Chess960';
}
