import { expect, test } from 'vitest';
import { sightOf } from '../../../src/core/chess/fog';
import { replay } from '../../../src/core/chess/replay';
import { destinations } from '../../../src/domain/game/destinations';
import { createGame } from '../../../src/domain/tree/game';
import { frameWith } from '../../support/frames';

test('a pawn sees what it can take, and not what blocks it', () => {
  const fen = '7k/8/8/3pp3/4P3/8/8/K7 b - - 0 1';
  expect(sightOf(fen, 'w').sort()).toEqual(['a1', 'a2', 'b1', 'b2', 'd5', 'e4']);
});

test('only the side to move sees a pawn that can be taken en passant', () => {
  const fen = '7k/2p5/8/3pP3/8/8/8/K7 w - d6 0 1';
  expect(sightOf(fen, 'w')).toEqual(expect.arrayContaining(['d5', 'd6']));
  expect(sightOf(fen, 'b')).not.toContain('d6');
});

test('a king castles through attack, and a pinned piece moves', () => {
  const { legalMoves } = replay('k3rr2/8/8/8/8/8/4N3/4K2R w K - 0 1', [], 'fog') ?? {};
  expect(legalMoves?.get('e1')).toContain('g1');
  expect(legalMoves?.get('e2')).toContain('c3');
});

test('a pawn cannot jump over what the fog hides', () => {
  const board = '8/8/8/8/R7/8/4P3/K7';
  const frame = frameWith({ view: { board, castling: '', visible: ['a1', 'e2', 'a4', 'e4'] } });
  expect(destinations(frame, null, 'e2')).toEqual([]);
});

test('a game tree follows the rules that its Variant tag names', () => {
  const moves = '1. f3 e5 2. g4 Qh4 3. a3 Qxe1#';
  const game = createGame(`[Variant "Fog of War"]\n${moves}`);
  expect(game.getPgn()).toContain(moves);
  game.goToEnd();
  expect(game.playMove('a4')).toBeNull();
  expect(() => createGame(moves)).toThrow('a3');
});
