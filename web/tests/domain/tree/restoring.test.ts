import { expect, test } from 'vitest';
import { createGame, type Game } from '../../../src/domain/tree/index';

const PGN = '1. e4 e5 $1 { [%clk 0:01:00] Solid } ( { Or } 1... c5 ) 2. Nf3 ( 2. f4 { Bold } ) *';

const idOf = (game: Game, san: string) => game.getNodes().find((node) => node.san === san)?.id ?? 0;

test.each(['e4', 'e5', 'c5', 'f4'])('the line from %s comes back exactly, and once', (san) => {
  const game = createGame(PGN);
  const before = game.getNodes();
  game.deleteVariation(idOf(game, san));
  game.restoreVariation?.(idOf(game, san));
  game.restoreVariation?.(idOf(game, san));
  expect(game.getNodes()).toEqual(before);
});

test('a move played again meanwhile is merged with it', () => {
  const game = createGame(PGN);
  game.deleteVariation(idOf(game, 'e5'));
  game.goToNext();
  game.setComment(game.playMove('e5')?.id ?? 0, 'New');
  game.playMove('d4');
  game.restoreVariation?.(idOf(game, 'e5'));
  expect(game.getPgn().replace(/\s+/g, ' ')).toContain(
    '( 1... e5 $1 { [%clk 0:01:00] Solid New } 2. Nf3 ( 2. f4 { Bold } ) ( 2. d4 ) )',
  );
});
