import { expect, test } from 'vitest';
import { lineOf } from '../../../src/domain/board-position/line';
import { createGame } from '../../../src/domain/tree/game';

test('a board is sent the moves up to the cursor', () => {
  const game = createGame();
  const startFen = game.getCurrentFen();
  for (const move of ['e4', 'e5', 'Nf3']) game.playMove(move);
  game.goToPrev();
  expect(lineOf(game)).toEqual({ startFen, moves: ['e2e4', 'e7e5'] });
});

test('after a null move the line starts from the position that follows it', () => {
  const game = createGame();
  game.playMove('e4');
  const startFen = game.playMove('--')?.fen;
  game.playMove('d4');
  expect(lineOf(game)).toEqual({ startFen, moves: ['d2d4'] });
});
