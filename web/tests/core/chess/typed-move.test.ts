import { expect, test } from 'vitest';
import { geometricMoves } from '../../../src/core/chess/geometry';
import { parsePlacement } from '../../../src/core/chess/placement';
import type { Square } from '../../../src/core/chess/square';
import { readTypedMove } from '../../../src/core/chess/typed-move';

const own = parsePlacement('8/P7/8/8/8/2N3N1/1P2P3/2B1K2R');

function read(text: string, touched: Square | null = null): string {
  const destinations = (from: Square) => geometricMoves(own, 'K', from);
  const reading = readTypedMove(text, { own, touched, destinations });
  if ('problem' in reading) return reading.problem;
  return reading.move.from + reading.move.to + (reading.move.promotion ?? '');
}

test.each([
  ['e2e4', 'e2e4'],
  [' E2-E4 ', 'e2e4'],
  ['a7a8N', 'a7a8n'],
  ['e3', 'e2e3'],
  ['exd3', 'e2d3'],
  ['b3', 'b2b3'],
  ['Bd2', 'c1d2'],
  ['nf5+', 'g3f5'],
  ['Nce4', 'c3e4'],
  ['a8=Q#', 'a7a8q'],
  ['E4', 'e2e4'],
  ['NF5', 'g3f5'],
  ['EXD3', 'e2d3'],
  ['B4', 'b2b4'],
  ['BD2', 'c1d2'],
  ['bd2', 'c1d2'],
  ['O-O', 'e1g1'],
  ['0-0', 'e1g1'],
])('%s is %s', (text, uci) => {
  expect(read(text)).toBe(uci);
});

test('coordinates are left for the moderator to judge', () => {
  expect(read('h5h6')).toBe('h5h6');
});

test('an ambiguous short form is refused, unless one of the pieces is touched', () => {
  expect(read('Ne4')).toMatch(/^Which one/);
  expect(read('Ne4', 'g3')).toBe('g3e4');
});

test.each(['O-O-O', 'Qd4', 'd3'])('%s fits no piece', (text) => {
  expect(read(text)).toMatch(/^No piece/);
});

test.each(['', 'e9', 'hello'])('"%s" is refused with an example of a move', (text) => {
  expect(read(text)).toMatch(/^Type a move like/);
});

test('where a b may be the file or the bishop, its case decides', () => {
  const both = parsePlacement('8/8/8/8/8/1P6/4B3/4K3');
  const destinations = (from: Square) => geometricMoves(both, '', from);
  const reading = (text: string) => readTypedMove(text, { own: both, touched: null, destinations });
  expect(reading('bxc4')).toMatchObject({ move: { from: 'b3' } });
  expect(reading('Bxc4')).toMatchObject({ move: { from: 'e2' } });
  expect(reading('BXC4')).toHaveProperty('problem');
});
