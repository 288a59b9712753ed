import { expect, it } from 'vitest';
import cases from '../../../../testkit/export_cases.json';
import { createGame } from '../../../src/domain/tree';
import { exportedPgn } from '../../../src/features/review/model/exported-pgn';

function exported(played: string, notes: string): string | undefined {
  const [, movetext] = exportedPgn(played, createGame(notes).getNodes()).split('\n\n');
  return movetext?.replaceAll('\n', ' ').trim();
}

// A study's export must agree on these.
it.each(cases)('keeps the game as it was played with $name', (each) => {
  expect(exported(each.played, each.notes)).toBe(each.exported);
});

it('adds a played move that the notes lack', () => {
  expect(exported('1. e4 e5 0-1', '1. e4 c5')).toBe('1. e4 e5 ( 1... c5 ) 0-1');
});

it('tells the game from a promoted variation that repeats its move', () => {
  expect(exported('1. e4 e5 0-1', '1. e4 (1. e4 e5 { Played }) c5')).toBe(
    '1. e4 ( 1. e4 c5 ) 1... e5 { Played } 0-1',
  );
});

it('changes nothing in a game without notes', () => {
  const game = createGame('[White "Ann"] { Start } 1. e4 $1 ( { Or } 1. d4 -- 2. c4 ) 1... e5 1-0');
  expect(exportedPgn(game.getPgn(), game.getNodes())).toBe(game.getPgn());
});
