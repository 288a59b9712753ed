import { expect, test } from 'vitest';
import { callFor } from '../../../src/domain/moderator/calls';
import { soundFor } from '../../../src/domain/moderator/sounds';
import { announcements, frameWith } from '../../support/frames';

test.each([
  ['move', ['white_moved']],
  ['move', ['white_castled_kingside']],
  ['move', ['white_moved', 'white_promoted']],
  ['refusal', ['illegal_move']],
  ['refusal', ['wont_help']],
  ['capture', ['black_moved_captured_ep']],
  ['check', ['white_moved_captured', 'black_in_check']],
  ['end', ['white_moved_captured', 'white_checkmate']],
  ['end', ['draw_agreed']],
  [undefined, ['no_any']],
])('the sound is %s for %j', (sound, texts) => {
  expect(soundFor(announcements(...texts).map((each) => callFor(each, frameWith())))).toBe(sound);
});
