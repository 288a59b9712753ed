import { expect, it } from 'vitest';
import { createGame } from '../../../src/domain/tree';
import { exportedPgn } from '../../../src/features/review/model/exported-pgn';

function exported(played: string, notes: string): string | undefined {
  const [, movetext] = exportedPgn(played, createGame(notes).getNodes()).split('\n\n');
  return movetext?.replaceAll('\n', ' ').trim();
}

it.each([
  ['a move after the last', '1. e4 e5 2. Nf3 (2. f4)', '1. e4 e5 ( 1... e5 2. Nf3 ( 2. f4 ) ) 0-1'],
  [
    'a promoted line',
    '1. d4 (1. c4) (1. e4 $1 e5) d5',
    '1. e4 $1 ( 1. d4 d5 ) ( 1. c4 ) 1... e5 0-1',
  ],
  ['notes that lack a move', '1. e4 c5', '1. e4 e5 ( 1... c5 ) 0-1'],
  ['an earlier export', '1. e4 e5 (1... e5 2. f4)', '1. e4 e5 ( 1... e5 2. f4 ) 0-1'],
])('keeps the game as the main line with %s', (_, notes, expected) => {
  expect(exported('1. e4 e5 0-1', notes)).toBe(expected);
});

it('has each call once, on the move that was played', () => {
  expect(exported('1. e4 { [%call white_moved] } 1-0', '1. e4 { Mine } e5')).toBe(
    '1. e4 { [%call white_moved] Mine } ( 1. e4 e5 ) 1-0',
  );
});

it('adds no move to a game that had none', () => {
  expect(exported('0-1', '1. e4 { Mine } e5')).toBe('{ Not played: 1. e4 Mine 1… e5 } 0-1');
});

it('changes nothing in a game without notes', () => {
  const game = createGame('[White "Ann"] { Start } 1. e4 $1 ( { Or } 1. d4 -- 2. c4 ) 1... e5 1-0');
  expect(exportedPgn(game.getPgn(), game.getNodes())).toBe(game.getPgn());
});
