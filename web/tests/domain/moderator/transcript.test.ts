import { expect, test } from 'vitest';
import type { Call } from '../../../src/domain/moderator/calls';
import { recap } from '../../../src/domain/moderator/recap';
import { Transcript } from '../../../src/domain/moderator/transcript';
import { announcements, frameWith, START_FEN, type Changes } from '../../support/frames';

const words = (calls: readonly Call[]) => calls.map(({ text }) => text);

function after(...frames: Changes[]): Transcript {
  const transcript = new Transcript();
  for (const changes of frames) transcript.addFrame(frameWith(changes));
  return transcript;
}

test.each([
  ['wont_help', "White — won't help you"],
  ['black_moved_captured_ep', 'Black moved and captured en passant'],
  ['black_in_check', 'Black is in check'],
  ['draw_fifty', 'Draw by the fifty-move rule'],
  ['something_new', 'Something new'],
])('%s is called as "%s"', (text, call) => {
  expect(words(after({ announcements: announcements(text) }).calls)).toEqual([call]);
});

test('calls name the squares only in a vanilla game', () => {
  const moved = {
    announcements: announcements('white_moved'),
    truth: { startFen: START_FEN, fen: '', moves: ['e2e4'] },
  };
  expect(words(after(moved).calls)).toEqual(['White moved']);
  expect(words(after({ ...moved, mode: 'vanilla' }).calls)).toEqual(['White moved, e2 to e4']);
});

test('the first frame has no new calls, and a reconnect returns only the missed ones', () => {
  const transcript = new Transcript();
  const joined = (...texts: string[]) => frameWith({ announcements: announcements(...texts) });
  expect(transcript.addFrame(joined('white_moved'))).toEqual([]);
  expect(words(transcript.addFrame(joined('white_moved', 'black_moved')))).toEqual(['Black moved']);
  expect(transcript.calls).toHaveLength(2);
});

test("the latest calls are the viewer's last move and all since, with repeats counted", () => {
  const said = announcements(
    ...['wont_help', 'white_moved', 'illegal_move', 'illegal_move'],
    ...['black_moved_captured', 'white_in_check'],
  );
  expect(recap(after({ announcements: said }).latest)).toBe(
    'White moved. White — illegal move (2×). Black moved and captured. White is in check.',
  );
});

test('moves that were taken back stay in the calls, and lend no squares to later ones', () => {
  const said = announcements('white_moved', 'white_took_back', 'white_moved');
  const frame = (count: number, ...moves: string[]): Changes => ({
    mode: 'vanilla',
    announcements: said.slice(0, count),
    truth: { startFen: START_FEN, fen: '', moves },
  });
  const live = after(frame(1, 'e2e4'), frame(2), frame(3, 'd2d4'));
  expect(live.calls.map(({ kind }) => kind)).toEqual(['undone', 'takeback', 'move']);
  expect(words(after(frame(3, 'd2d4')).calls)).toEqual([
    'White moved',
    'White took back a move',
    'White moved, d2 to d4',
  ]);
});

test('offers and their refusal are noted', () => {
  expect(words(after({}, { drawOffer: 'b' }, {}).calls)).toEqual([
    'Black offers a draw',
    'White declined the draw',
  ]);
});

test.each([
  [40, 'Black — illegal move. Black moved and captured. White moved. Black moved.'],
  [5000, 'White moved. Black moved.'],
])('calls that were shown for %i ms before an own move leave "%s"', (shown, latest) => {
  const transcript = new Transcript();
  const said = [
    'white_moved',
    'illegal_move',
    'black_moved_captured',
    'white_moved',
    'black_moved',
  ];
  const all = announcements(...said).map((call, n) =>
    n === 1 ? { ...call, by: 'b' as const } : call,
  );
  for (const [count, now] of [
    [1, 0],
    [3, 100],
    [4, 100 + shown],
    [5, 200 + shown],
  ]) {
    transcript.addFrame(frameWith({ announcements: all.slice(0, count) }), now);
  }
  expect(recap(transcript.latest)).toBe(latest);
});

test('a recap counts repeats within a turn, and keeps the turns in order', () => {
  const said = announcements('white_moved', 'black_moved', 'white_moved');
  expect(recap(after({ announcements: said }).calls)).toBe(
    'White moved. Black moved. White moved.',
  );
});
