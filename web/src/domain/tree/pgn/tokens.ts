import { msg, str } from '@lit/localize';
import { UnreadableError } from '../model/unreadable';
import { FEN, MOVE, SCORE, SIGN } from './notation';
import { lineAt, prefaceAt } from './preface';
import { marksAFootnote, partsMoves } from './punctuation';

export interface Token {
  readonly kind: (typeof PATTERNS)[number][0];
  readonly text: string;
  /** A tag's value, whose name is in `text`, or the `;` that began a comment. */
  readonly value: string;
  readonly offset: number;
}

const sticky = (source: string) => new RegExp(source, 'y');

// The first that matches wins.
const PATTERNS = [
  ['space', new RegExp(String.raw`[\s,]+|^%.*|e\.p\.|\*{2,}|\*(?=${MOVE})`, 'my')],
  ['comment', /\{([^}]*)\}/y],
  ['semicolon', /;/y],
  ['tag', /\[\s*(\w[\w+#=:-]*)\s*"((?:[^"\\\n]|\\.)*)"\s*\]/y],
  // Many programs do not escape the quotes in a tag.
  ['tag', /\[\s*(\w[\w+#=:-]*)\s*"(.*)"\s*\]/y],
  ['fen', sticky(FEN)],
  ['open', /\(/y],
  ['close', /\)/y],
  ['nag', sticky(String.raw`\$\d+|${SIGN}`)],
  ['result', sticky(String.raw`${SCORE}|\*`)],
  ['number', /\d*[.…]+|[1-9]\d*(?=[\s,;])/y],
  // It ends before a sign, but a promotion's `=Q` or `=N` is none.
  ['word', sticky(String.raw`(?:=[A-Za-z]|(?!${SIGN})[^\s(){}[\],;$*])+`)],
] as const;

/** Splits PGN into tokens. Throws `UnreadableError` at any character that fits no token. */
export function* tokensOf(pgn: string): Generator<Token> {
  let hasBegun = false;
  /** The end of the latest line on which semicolons part the moves. */
  let listEnd = 0;
  for (let offset = skipPreface(pgn, 0); offset < pgn.length;) {
    const [token, length] = tokenAt(pgn, offset);
    offset += length;
    if (token.kind === 'semicolon') {
      if (offset <= listEnd) continue;
      const rest = lineAt(pgn, offset);
      if (partsMoves(pgn, token.offset)) {
        listEnd = offset + rest.length;
      } else {
        yield { ...token, kind: 'comment', text: rest, value: ';' };
        offset += rest.length;
      }
    } else if (token.kind === 'fen' && !hasBegun) {
      yield token;
      offset = skipPreface(pgn, offset);
    } else if (token.kind !== 'space' && !isFootnote(pgn, token)) {
      hasBegun ||= token.kind !== 'comment';
      yield token;
    }
  }
}

function isFootnote(pgn: string, { kind, text, offset }: Token): boolean {
  return kind === 'result' && text === '*' && marksAFootnote(pgn, offset);
}

function skipPreface(pgn: string, offset: number): number {
  const { end, stray } = prefaceAt(pgn, offset);
  if (!stray) return end;
  const problem = msg(str`“${stray.move}” looks like a move, but is in text before the game.`);
  throw errorAt(pgn, stray.offset, problem);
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
