import { expect, test } from 'vitest';
import type { Direction } from '../../../src/core/chess/check-lines';
import { callFor } from '../../../src/domain/moderator/calls';
import { cluesFrom } from '../../../src/domain/moderator/clues';
import { Transcript } from '../../../src/domain/moderator/transcript';
import type { CallDetails } from '../../../src/core/protocol/frames';
import { frameWith, WHITE_AT_START } from '../../support/frames';

const said = (text: string, details: CallDetails = {}) =>
  callFor({ text, by: 'b', ply: 1, ...details }, { mode: 'blind', truth: null });

test.each<[string, CallDetails, string]>([
  ['black_moved_captured', { square: 'd5' }, 'Black captured on d5'],
  ['black_moved_captured', { square: 'd5', taken: 'piece' }, 'Black captured a piece on d5'],
  ['white_in_check', { directions: ['short_diagonal'] }, 'White is in check on the short diagonal'],
  [
    'white_in_check',
    { directions: ['file', 'knight'] },
    'White is in check on the file and from a knight',
  ],
  ['has_any', {}, 'Black asked “Any?” — yes, a pawn must capture'],
  ['nonsense', {}, 'Black — nonsense'],
  ['draw_move_limit', {}, 'Draw by the limit of 1,000 moves'],
  ['no_any', {}, 'Black asked “Any?” — no pawn can capture'],
  ['black_moved_captured_ep', { square: 'd3' }, 'Black captured en passant on d3'],
  ['white_stalemated', {}, 'White is stalemated, and loses'],
  ['pawn_tries', { squares: ['c4', 'e4'] }, 'Black can capture with the pawns on c4 and e4'],
  ['pawn_tries', { count: 1 }, 'Black has 1 pawn capture'],
  ['pawn_tries', { count: 2 }, 'Black has 2 pawn captures'],
])('%s with %j is put into words', (text, details, words) => {
  expect(said(text, details).text).toBe(words);
});

test('a count of pawn captures does not push the move out of the prompt', () => {
  const transcript = new Transcript();
  const announcements = [
    { n: 0, audience: 'both', text: 'black_moved', by: 'b', ply: 1 },
    { n: 1, audience: 'both', text: 'pawn_tries', by: 'w', ply: 2, count: 1 },
  ] as const;
  transcript.addFrame(frameWith({ announcements }));
  expect(transcript.latest.map(({ text }) => text)).toEqual([
    'Black moved',
    'White has 1 pawn capture',
  ]);
});

const check = (direction: Direction) => [
  said('black_moved'),
  said('white_in_check', { directions: [direction] }),
];

test.each<[Direction, string]>([
  ['long_diagonal', 'a5 b4 c3 d2'],
  ['short_diagonal', 'f2 g3 h4'],
  ['rank', 'd1 f1 g1 h1'],
  ['file', 'e2 e3'],
  ['knight', 'c2 d3 f3 g2'],
])('a check by %s marks the squares from the king up to its own pieces', (direction, squares) => {
  const { checkers = [] } = cluesFrom(check(direction), '8/8/8/8/4P3/8/8/2B1K3', 'w');
  expect(checkers.toSorted().join(' ')).toBe(squares);
});

test('only the player in check gets the marks, even if the king is visible to others', () => {
  for (const viewer of ['b', null] as const) {
    expect(cluesFrom(check('file'), '4k3/8/8/8/8/8/8/4K3', viewer).checkers).toEqual([]);
  }
});

test('a capture stays marked through failed tries, until the next move', () => {
  const calls = [said('black_moved_captured', { square: 'd5' }), said('illegal_move')];
  expect(cluesFrom(calls, WHITE_AT_START, 'w').capture).toBe('d5');
  expect(cluesFrom([...calls, said('white_moved')], WHITE_AT_START, 'w').capture).toBeUndefined();
});
