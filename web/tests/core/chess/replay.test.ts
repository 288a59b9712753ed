import { expect, test } from 'vitest';
import { replay } from '../../../src/core/chess/replay';
import { START_FEN } from '../../support/frames';

test('a game gives its notation, and a diagram for every position', () => {
  const game = replay(START_FEN, ['f2f3', 'e7e5', 'g2g4', 'd8h4']);
  expect(game?.moves.map(({ san }) => san)).toEqual(['f3', 'e5', 'g4', 'Qh4#']);
  expect(game?.diagrams.map(({ inCheck }) => inCheck)).toEqual([null, null, null, null, 'w']);
});

test('moves are numbered from the start position, where Black may begin', () => {
  const game = replay('r3k3/8/8/8/8/8/8/4K3 b q - 0 12', ['e8c8', 'e1e2']);
  expect(game?.moves).toEqual([
    { san: 'O-O-O', by: 'b', number: 12 },
    { san: 'Ke2', by: 'w', number: 13 },
  ]);
});

test('castling is offered as two steps of the king only', () => {
  const destinations = replay('4k3/8/8/8/8/8/8/4K2R w K - 0 1', [])?.legalMoves.get('e1');
  expect(destinations).toContain('g1');
  expect(destinations).not.toContain('h1');
});

test('an unreadable position or move gives null', () => {
  expect(replay('nonsense', [])).toBeNull();
  expect(replay(START_FEN, ['nonsense'])).toBeNull();
});
