import { msg, str } from '@lit/localize';
import type { Contents } from './model/contents';
import type { GameRecord } from './model/contract';
import { readFen, STANDARD_FEN } from './model/fen';
import { play } from './model/moves';
import { NodeTable } from './model/node-table';
import { FEN, MOVE, MOVE_NUMBER } from './pgn/notation';
import { readPgn } from './pgn/read';
import { Tags } from './model/tags';
import { UnreadableError } from './model/unreadable';
import { FOG_TAG, variantNamed } from './model/variant';

const BEGINS_LIKE_A_FEN = /^\s*\w+\/\w+\//;
// Other words after a FEN are the operations of EPD, such as `bm e4;` or `c1 "A comment";`.
const GOES_ON_AS_A_GAME = new RegExp(
  String.raw`${FEN}\s+(?:${MOVE_NUMBER}|${MOVE}(?!\s*")|moves\b)|\S[^\S\n]*\n\s*[^\s;][^;]*$`,
);

export function readInput(input: string | GameRecord): Contents {
  if (typeof input !== 'string') return readRecord(input);
  return BEGINS_LIKE_A_FEN.test(input) && !GOES_ON_AS_A_GAME.test(input)
    ? readRecord({ startFen: input, moves: [] })
    : readPgn(input);
}

function readRecord({ mode, startFen, moves, seats, result, startedAt }: GameRecord): Contents {
  const { fen } = readFen(startFen ?? STANDARD_FEN);
  const tags = new Tags();
  tags.set('Date', startedAt?.slice(0, 10).replaceAll('-', '.'));
  tags.set('White', seats?.w?.name);
  tags.set('Black', seats?.b?.name);
  tags.set('Result', result);
  tags.set('Variant', mode === 'fog' ? FOG_TAG : null);
  if (fen !== STANDARD_FEN) {
    tags.set('SetUp', '1');
    tags.set('FEN', fen);
  }

  const table = new NodeTable(fen);
  let last = 0;
  for (const [index, move] of moves.entries()) {
    const played = play(table.get(last).fen, move, variantNamed(tags.get('Variant')));
    if (!played)
      throw new UnreadableError(msg(str`Ply ${index + 1}: “${move}” is not a legal move.`));
    last = table.add(last, played);
  }
  return { table, tags };
}
