import { afterEach, describe, expect, it, vi } from 'vitest';
import { evaluate } from '../../../src/platform/net/review';
import type { ArchiveRecord, JudgedPly, ReviewCall } from '../../../src/core/protocol/review';
import { serverEngine, DEBOUNCE_MS } from '../../../src/features/review/analysis/server-engine';
import { blindFilter } from '../../../src/features/review/blind/blind-filter';
import { callsVisibleTo, type Viewpoint } from '../../../src/features/review/model/position-calls';
import { goToPlace, queryOfPlace } from '../../../src/features/review/model/place';
import { ReviewModel } from '../../../src/features/review/model/review-model';
import { attachEngine, createGame } from '../../../src/domain/tree';
import { sceneOf } from '../../../src/widgets/viewer/scene';

vi.mock('../../../src/platform/net/review');

const call = (ply: number, text: string, more: Partial<ReviewCall> = {}): ReviewCall => ({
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

function modelOf(pgn: string): ReviewModel {
  const record = { moves: ['e2e4', 'e7e5'] } as Partial<ArchiveRecord> as ArchiveRecord;
  const model = new ReviewModel(createGame(pgn), {
    record,
    pgn: '1. e4 e5',
    calls: CALLS,
    you: 'w',
  });
  model.receive({ version: 1, engine: 'Fish', nodes: 1, acpl: { w: 0, b: 60 }, plies: PLIES });
  return model;
}

function seen(model: ReviewModel, viewpoint: Viewpoint) {
  if (!model.node) throw new Error('The cursor is on no node');
  return blindFilter(model, viewpoint)(sceneOf(model.node), model.node);
}

afterEach(() => void vi.useRealTimers());

it('keeps verdicts on the played moves when another line is made the main one', () => {
  const model = modelOf('1. e4 c5 (1... e5)');
  expect([...model.verdicts.keys()]).toEqual([1, 3]);
  model.game.goToEnd();
  expect([model.wasPlayed(model.node), model.playedPly]).toEqual([false, 1]);
});

describe('a blind game', () => {
  it.each<[Viewpoint, string[], number]>([
    ['whole', ['d6', 'f6'], 3],
    ['b', ['d6', 'f6'], 3],
    ['w', [], 2],
  ])('seen as %s has the attempts %j', (viewpoint, targets, calls) => {
    const model = modelOf('1. e4 e5');
    model.goToPly(1);
    expect(seen(model, viewpoint).strokes.map(({ to }) => to)).toEqual(targets);
    expect(callsVisibleTo(model.callsByPosition[1], viewpoint)).toHaveLength(calls);
  });

  it("hides the other side's pieces and move, but not in a variation", () => {
    const model = modelOf('1. e4 e5');
    model.goToPly(1);
    const board = 'rnbqkbnr/pppppppp/8/8/8/8/8/8';
    expect(seen(model, 'b').diagram).toMatchObject({ board, lastMove: null });
    model.game.playMove('d5');
    expect(seen(model, 'b').diagram.board).toContain('RNBQKBNR');
  });
});

it('asks the server once, and only when the cursor rests on an unanalysed position', async () => {
  vi.useFakeTimers();
  const answer = { engine: 'Fish', nodes: 1, cp: 5, mate: null, best: 'c2c3', pv: ['c2c3'] };
  vi.mocked(evaluate).mockResolvedValue(answer);
  const model = modelOf('1. e4 e5');
  const { game } = model;
  const shown = vi.fn();
  game.subscribe('engine', (engines) => void shown(Object.values(engines)[0]));
  attachEngine(game, serverEngine(model));

  game.goToNext();
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS);
  expect(shown.mock.lastCall).toMatchObject([{ cp: 30, pv: ['c7c5'] }]);
  for (const move of ['c5', 'Nf3', 'Nc6']) game.playMove(move);
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS);
  game.goToPrev();
  game.goToNext();
  await vi.advanceTimersByTimeAsync(DEBOUNCE_MS);
  expect(shown.mock.lastCall).toMatchObject([{ cp: 5, pv: ['c2c3'] }]);
  expect(evaluate).toHaveBeenCalledOnce();
});

it.each([
  ['?ply=2', '?ply=2'],
  ['?ply=1&line=c7c5-g1f3', '?ply=1&line=c7c5-g1f3'],
  ['?ply=1&line=c7c5-a2a3', '?ply=1&line=c7c5'],
  ['?ply=99', ''],
  ['?ply=x&line=', ''],
])('opens %s at %j', (query, reached) => {
  const model = modelOf('1. e4 e5 (1... c5 2. Nf3)');
  goToPlace(model, query);
  expect(queryOfPlace(model)).toBe(reached);
});
