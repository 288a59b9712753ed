import { expect, test } from 'vitest';
import { geometricMoves } from '../../../src/core/chess/geometry';
import { parsePlacement } from '../../../src/core/chess/placement';
import type { Square } from '../../../src/core/chess/square';
import { WHITE_AT_START } from '../../support/frames';

const moves = (board: string, from: Square, castling = '') =>
  geometricMoves(parsePlacement(board), castling, from).sort().join(' ');

test('a ray stops before an own piece and otherwise runs to the edge', () => {
  expect(moves('8/8/8/8/8/P7/8/R7', 'a1')).toBe('a2 b1 c1 d1 e1 f1 g1 h1');
});

test('a knight jumps, but not onto its own side', () => {
  expect(moves(WHITE_AT_START, 'g1')).toBe('f3 h3');
});

test('a piece that is boxed in has no moves', () => {
  expect(moves(WHITE_AT_START, 'c1')).toBe('');
});

test('a pawn has both diagonals, and two steps only from home', () => {
  expect(moves(WHITE_AT_START, 'e2')).toBe('d3 e3 e4 f3');
  expect(moves('8/p7/8/8/8/8/8/8', 'a7')).toBe('a5 a6 b6');
  expect(moves('8/8/8/8/8/4P3/8/8', 'e3')).toBe('d4 e4 f4');
});

test('a pawn does not jump an own piece', () => {
  expect(moves('8/8/8/8/8/4N3/4P3/8', 'e2')).toBe('d3 f3');
});

test('castling needs the right and no own piece between', () => {
  expect(moves('8/8/8/8/8/8/3PPP2/RN2K2R', 'e1', 'KQ')).toBe('d1 f1 g1');
  expect(moves('r3k2r/3ppp2/8/8/8/8/8/8', 'e8', 'q')).toBe('c8 d8 f8');
});
