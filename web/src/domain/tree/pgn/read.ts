import { msg, str } from '@lit/localize';
import { formatList } from '../../../core/language/format';
import type { Contents } from '../model/contents';
import { readFen, STANDARD_FEN } from '../model/fen';
import { NodeTable } from '../model/node-table';
import { UnreadableError } from '../model/unreadable';
import { readHeader } from './header';
import { ENGLISH, OTHER_LANGUAGES, type Language } from './languages';
import { MovetextReader } from './movetext';
import { errorAt, tokensOf, type Token } from './tokens';
import { onTheUsualBoard } from './wide-board';

/** The game in one language's piece letters, or how far it could be read. */
type Reading = { readonly language: Language } & (
  { readonly contents: Contents } | { readonly offset: number; readonly problem: string }
);

/** Reads one game, whole. Throws `UnreadableError`, naming the line. */
export function readPgn(text: string): Contents {
  const pgn = text.replace(/\r\n?/g, '\n');
  const tokens = [...tokensOf(pgn)];
  const firstMove = tokens.findIndex(({ kind }) => !['tag', 'fen', 'comment'].includes(kind));
  const isInHeader = ({ kind }: Token, index: number) =>
    kind !== 'comment' && (firstMove < 0 || index < firstMove);
  const header = tokens.filter(isInHeader);
  const firstTag = Math.max(
    0,
    header.findIndex(({ kind }) => kind === 'tag'),
  );
  const [fen, own] = [header[firstTag - 1], header.slice(firstTag)];
  const tags = readHeader(own);
  const movetext = onTheUsualBoard(
    tokens.filter((each, index) => !isInHeader(each, index)),
    tags,
  );
  if (tags.get('Result') === '0-0') markDoubleForfeit(movetext);
  const readUnder = (lines: readonly Token[]) => readInAnyLanguage(pgn, lines, movetext);
  if (!fen || tags.get('FEN')) return readUnder(own);

  // Above the tags, a FEN may as well illustrate a title.
  const fromFen = unlessUnreadable(() => readUnder([fen, ...own]));
  if (!fromFen) return readUnder(own);
  const fromStart = unlessUnreadable(() => readUnder(own));
  if (!fromStart || fromFen.table.get(0).fen === STANDARD_FEN) return fromFen;
  const problem = msg(
    'The game may or may not begin at this FEN. Write it as [FEN "…"], or remove it.',
  );
  throw errorAt(pgn, fen.offset, problem);
}

function unlessUnreadable(read: () => Contents): Contents | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableError) return null;
    throw error;
  }
}

function readInAnyLanguage(
  pgn: string,
  header: readonly Token[],
  movetext: readonly Token[],
): Contents {
  const english = readIn(ENGLISH, header, movetext);
  // A `P` is not standard PGN: it is a pawn in English, but a knight in Dutch.
  const hasP = movetext.some(({ kind, text }) => kind === 'word' && text.includes('P'));
  if ('contents' in english && !hasP) return english.contents;
  const others = OTHER_LANGUAGES.map((language) => readIn(language, header, movetext));
  return onlyLegal(pgn, [english, ...others]);
}

/** A final `0-0` with no move number is the result, in a game whose Result tag says the same. */
function markDoubleForfeit(movetext: Token[]): void {
  const [before, last] = [undefined, ...movetext.filter(({ kind }) => kind !== 'comment')].slice(
    -2,
  );
  if (last?.text === '0-0' && before?.kind !== 'number') {
    movetext[movetext.indexOf(last)] = { ...last, kind: 'result' };
  }
}

function readIn(language: Language, header: readonly Token[], movetext: readonly Token[]): Reading {
  const tags = readHeader(header);
  const table = new NodeTable(readFen(tags.get('FEN') ?? STANDARD_FEN).fen);
  const isLowerCase = movetext.some(({ kind, text }) => kind === 'word' && /^[kqrn]/.test(text));
  const reader = new MovetextReader(table, tags, language, isLowerCase);
  let offset = 0;
  try {
    for (const token of movetext) {
      offset = token.offset;
      reader.take(token);
    }
    reader.finish();
  } catch (error) {
    if (error instanceof UnreadableError) return { language, offset, problem: error.message };
    throw error;
  }
  return { language, contents: { table, tags } };
}

function onlyLegal(pgn: string, readings: readonly Reading[]): Contents {
  const legal = readings.filter((reading) => 'contents' in reading);
  const [first] = legal;
  if (!first) {
    const furthest = readings
      .filter((reading) => 'problem' in reading)
      .reduce((a, b) => (b.offset > a.offset ? b : a));
    throw errorAt(pgn, furthest.offset, furthest.problem);
  }
  // The other languages agree on every letter that they share, so only English can differ.
  if (first.language !== ENGLISH || legal.length === 1) return first.contents;
  const names = formatList(
    legal.map(({ language }) => language.name),
    'disjunction',
  );
  throw new UnreadableError(
    msg(str`The piece letters could be ${names}. Write them as K, Q, R, B and N.`),
  );
}
