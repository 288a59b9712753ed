import { expect, test } from 'vitest';
import { readoutNamed } from '../../../src/domain/game/readouts';
import { Transcript } from '../../../src/domain/moderator/transcript';
import { announcements, frameWith, type Changes } from '../../support/frames';

test.each<[string, Changes, string]>([
  ['pieces', { view: { board: '4k3/8/8/8/8/8/PP6/4K3' } }, 'king: e1. pawn: a2 and b2.'],
  [
    'Tally',
    { captures: { byYou: { p: 2, r: 1 }, byOpponent: {} } },
    "You've captured: 1 rook and 2 pawns. Lost: nothing.",
  ],
  [
    'clocks',
    { clock: { w: 61.9, b: 9, running: null, initial: 180, increment: 0 } },
    'White: 1 minute and 1 second. Black: 9 seconds.',
  ],
  ['clocks', {}, 'This game has no clock.'],
  [
    'calls',
    { announcements: announcements('white_moved', 'black_moved') },
    'White moved. Black moved.',
  ],
])('"%s" is read out', (name, changes, words) => {
  const [frame, transcript] = [frameWith(changes), new Transcript()];
  transcript.addFrame(frame);
  expect(readoutNamed(name)?.read(frame, { transcript, receivedAt: 0, frozenAt: 0 })).toBe(words);
});
