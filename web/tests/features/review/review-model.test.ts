import { afterEach, describe, expect, it, vi } from 'vitest';
import { evaluate } from '../../../src/platform/net/review';
import type { ArchivedGame, JudgedPly, SpokenCall } from '../../../src/core/protocol/review';
import { serverEngine, SETTLE_MS } from '../../../src/features/review/analysis/server-engine';
import { lensFor } from '../../../src/features/review/blind/blind-filter';
import { witnessed, type Sight } from '../../../src/features/review/model/position-calls';
import { Study } from '../../../src/features/review/model/review-model';
import { attachEngine, createGame } from '../../../src/domain/tree';
import { sceneOf } from '../../../src/widgets/viewer/scene';

vi.mock('../../../src/platform/net/review');

const call = (ply: number, text: string, more: Partial<SpokenCall> = {}): SpokenCall => ({
  ...{ ply, text, by: ply % 2 ? 'b' : 'w', audience: 'both', from: null, to: null },
  ...more,
});

const CALLS = [
  call(0, 'white_moved'),
  call(1, 'illegal_move', { from: 'e7', to: 'd6' }),
  call(1, 'illegal_move', { from: 'e7', to: 'f6', audience: 'b' }),
  call(1, 'black_moved'),
  call(2, 'white_resigned'),
];

const PLIES: JudgedPly[] = [
  { ply: 1, move: 'e2e4', cp: 30, mate: null, best: 'e2e4', pv: ['e2e4'], classification: 'best' },
  { ply: 2, move: 'e7e5', cp: 90, mate: null, best: 'c7c5', pv: ['c7c5'], classification: 'best' },
];

function studyOf(pgn: string): Study {
  const record = { moves: ['e2e4', 'e7e5'] } as Partial<ArchivedGame> as ArchivedGame;
  const study = new Study(createGame(pgn), { record, calls: CALLS, you: 'w' });
  study.receive({ engine: 'Fish', acpl: { w: 0, b: 60 }, plies: PLIES });
  return study;
}

function seen(study: Study, sight: Sight) {
  if (!study.node) throw new Error('The cursor is on no node');
  return lensFor(study, sight)(sceneOf(study.node), study.node);
}

afterEach(() => void vi.useRealTimers());

it('keeps verdicts on the played moves when another line is made the main one', () => {
  const study = studyOf('1. e4 c5 (1... e5)');
  expect([...study.verdicts.keys()]).toEqual([1, 3]);
  study.game.goToEnd();
  expect([study.wasPlayed(study.node), study.playedPly]).toEqual([false, 1]);
});

describe('a blind game', () => {
  it.each<[Sight, string[], number]>([
    ['whole', ['d6', 'f6'], 3],
    ['b', ['d6', 'f6'], 3],
    ['w', [], 2],
  ])('seen as %s has the attempts %j', (sight, targets, calls) => {
    const study = studyOf('1. e4 e5');
    study.goToPly(1);
    expect(seen(study, sight).strokes.map(({ to }) => to)).toEqual(targets);
    expect(witnessed(study.moments[1], sight)).toHaveLength(calls);
  });

  it("hides the other side's pieces and move, but not in a variation", () => {
    const study = studyOf('1. e4 e5');
    study.goToPly(1);
    const board = 'rnbqkbnr/pppppppp/8/8/8/8/8/8';
    expect(seen(study, 'b').diagram).toMatchObject({ board, lastMove: null });
    study.game.playMove('d5');
    expect(seen(study, 'b').diagram.board).toContain('RNBQKBNR');
  });
});

it('asks the server only where the cursor rests off the analysis, and only once', async () => {
  vi.useFakeTimers();
  const answer = { engine: 'Fish', cp: 5, mate: null, best: 'c2c3', pv: ['c2c3'] };
  vi.mocked(evaluate).mockResolvedValue(answer);
  const study = studyOf('1. e4 e5');
  const { game } = study;
  const shown = vi.fn();
  game.subscribe('engine', (engines) => void shown(Object.values(engines)[0]));
  attachEngine(game, serverEngine(study));

  game.goToNext();
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  expect(shown.mock.lastCall).toMatchObject([{ cp: 30, pv: ['c7c5'] }]);
  for (const move of ['c5', 'Nf3', 'Nc6']) game.playMove(move);
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  game.goToPrev();
  game.goToNext();
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  expect(shown.mock.lastCall).toMatchObject([{ cp: 5, pv: ['c2c3'] }]);
  expect(evaluate).toHaveBeenCalledOnce();
});
