import { expect, test } from 'vitest';
import { STANDARD_BOARD } from '../../../src/core/chess/placement';
import { replay } from '../../../src/core/chess/replay';
import { PlyCursor } from '../../../src/domain/game/ply-cursor';
import { frameWith, START_FEN, WHITE_AT_START } from '../../support/frames';

const after = (...moves: string[]) => ({
  frame: frameWith({ view: { ply: moves.length } }),
  replay: replay(START_FEN, moves),
});

test('the cursor stops at both ends', () => {
  const cursor = new PlyCursor(after('e2e4', 'e7e5'));
  cursor.goTo(-1);
  expect([cursor.ply, cursor.diagram.board]).toEqual([0, STANDARD_BOARD]);
  cursor.goTo(3);
  expect([cursor.ply, cursor.inThePast]).toEqual([2, false]);
});

test('the cursor follows new moves unless it was stepped back', () => {
  const game = after('e2e4');
  const [following, steppedBack] = [new PlyCursor(game), new PlyCursor(game)];
  steppedBack.goTo(0);
  Object.assign(game, after('e2e4', 'e7e5'));
  expect([following.ply, steppedBack.ply]).toEqual([2, 0]);
});

test('a live blind game cannot be stepped back', () => {
  const cursor = new PlyCursor({ frame: frameWith({ view: { ply: 4 } }), replay: null });
  cursor.goTo(-1);
  expect([cursor.inThePast, cursor.diagram.board]).toEqual([false, WHITE_AT_START]);
});
