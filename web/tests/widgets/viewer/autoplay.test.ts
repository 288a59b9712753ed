import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createGame } from '../../../src/domain/tree';
import { Autoplay, SECONDS_PER_MOVE } from '../../../src/widgets/viewer/autoplay';

const waitMoves = (moves: number) => vi.advanceTimersByTime(moves * SECONDS_PER_MOVE * 1000);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('plays to the end, and restarts from the beginning if started there', () => {
  const game = createGame('1. e4 e5 2. Nf3');
  const autoplay = new Autoplay(game);
  autoplay.toggle();
  waitMoves(2);
  expect([game.getCurrentNodeId(), autoplay.playing]).toEqual([3, false]);
  autoplay.toggle();
  expect([game.getCurrentNodeId(), autoplay.playing]).toEqual([0, true]);
});

it('stops when something else moves the cursor', () => {
  const game = createGame('1. e4 e5 2. Nf3');
  const autoplay = new Autoplay(game);
  autoplay.toggle();
  game.goToPrev();
  waitMoves(3);
  expect([game.getCurrentNodeId(), autoplay.playing]).toEqual([0, false]);
});
