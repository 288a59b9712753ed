import { msg, str } from '@lit/localize';
import { UnreadableError } from '../model/unreadable';
import { prefaceOf } from './preface';

export interface Token {
  readonly kind: (typeof PATTERNS)[number][0];
  readonly text: string;
  /** For a tag, its value. The tag's name is in `text`. */
  readonly value: string;
  readonly offset: number;
}

// The first that matches wins.
const PATTERNS = [
  ['space', /\s+|^%.*|e\.p\.|\*{2,}/my],
  ['comment', /\{([^}]*)\}/y],
  ['comment', /;(.*)/y],
  ['tag', /\[\s*(\w[\w+#=:-]*)\s*"((?:[^"\\\n]|\\.)*)"\s*\]/y],
  // Many programs do not escape the quotes in a tag.
  ['tag', /\[\s*(\w[\w+#=:-]*)\s*"(.*)"\s*\]/y],
  ['open', /\(/y],
  ['close', /\)/y],
  ['nag', /\$\d+|[!?]{1,2}|[±∓⩱⩲□⊙⟳↑→⇆⊕∆]/y],
  ['result', /(?!0[-–]0)(?:1\/2|[½01])[-–](?:1\/2|[½01])|\*/y],
  ['number', /\d*[.…]+|[1-9]\d*(?=\s)/y],
  ['word', /[^\s(){}[\];$!?*±∓⩱⩲□⊙⟳↑→⇆⊕∆]+/y],
] as const;

/** Splits PGN into tokens. Throws `UnreadableError` at any character that fits no token. */
export function* tokensOf(pgn: string): Generator<Token> {
  const { length: start, stray } = prefaceOf(pgn);
  if (stray) {
    throw errorAt(
      pgn,
      stray.index,
      msg(str`“${stray[0]}” looks like a move, but is in text before the game.`),
    );
  }
  for (let offset = start; offset < pgn.length;) {
    const [token, length] = tokenAt(pgn, offset);
    if (token.kind !== 'space') yield token;
    offset += length;
  }
}

export function errorAt(pgn: string, offset: number, problem: string): UnreadableError {
  return new UnreadableError(msg(str`Line ${pgn.slice(0, offset).split('\n').length}: ${problem}`));
}

function tokenAt(pgn: string, offset: number): [Token, length: number] {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = offset;
    const match = pattern.exec(pgn);
    if (!match) continue;
    return [{ kind, offset, text: match[1] ?? match[0], value: match[2] ?? '' }, match[0].length];
  }
  const character = pgn.charAt(offset);
  if (character === '{') throw errorAt(pgn, offset, msg('A comment is never closed.'));
  if (character === '[') throw errorAt(pgn, offset, msg('A tag should look like [Name "value"].'));
  throw errorAt(pgn, offset, msg(str`“${character}” does not belong here.`));
}
