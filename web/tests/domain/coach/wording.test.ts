import { expect, test } from 'vitest';
import type { FairPly, FaultReason } from '../../../src/core/protocol/coach';
import { explain } from '../../../src/domain/coach/reasons';
import { moveNumberAt, tryName, turnBefore } from '../../../src/domain/coach/turn';
import { planInWords } from '../../../src/domain/coach/verdicts';

const FEN = '4k3/1P6/8/8/8/8/1P1N2N1/q2RK2R w K - 0 1';
const under = (touchMove: boolean, failedTries: 'heard' | 'private') =>
  turnBefore(FEN, 'w', { ruleset: { touchMove, failedTries }, startFen: FEN });
const WILD16 = under(false, 'private');

test.each([
  ['d1a1', 'Ra1'],
  ['b2c3', 'bxc3'],
  ['b7b8q', 'b8=Q'],
  ['e1g1', 'O-O'],
  ['d2f3', 'Nf3'],
  ['e1', 'e1'],
])('the try %s is called %s, whatever is hidden', (uci, name) => {
  expect(tryName(uci, WILD16)).toBe(name);
});

test('a try that two pieces could make says which', () => {
  const turn = turnBefore('8/8/8/R7/8/8/8/R3K1N1', 'w', { startFen: FEN });
  expect(tryName('a1a3', turn)).toBe('R1a3');
});

test('moves are numbered from the start that the game had', () => {
  expect([1, 2, 3].map((ply) => moveNumberAt(ply, FEN))).toEqual([1, 1, 2]);
  expect([1, 2, 3].map((ply) => moveNumberAt(ply, '8/8 b - - 0 30'))).toEqual([30, 31, 31]);
});

function judged(reasons: FaultReason[], plan: string[], refused: string[] = []): FairPly {
  const tries = refused.map((move) => ({ move, verdict: 'bad' }));
  return { ply: 35, verdict: 'bad', reasons, plan, tries, heat: [] } as unknown as FairPly;
}

test('a reason says what stood where, which call showed it and, unless the plan does, what to try', () => {
  const reason: FaultReason = {
    ...{ kind: 'missed_capture', move: 'h1h2', better: 'd1a1', square: 'a1', piece: 'q' },
    ...{ chance: 0.87, call: 'check', ply: 32, directions: ['rank'] },
  };
  const [fact, clue] = [
    'A queen probably stood on a1 (87%).',
    'The clue was the check on the rank at move 16.',
  ];
  expect(explain(judged([reason], ['d1a1']), WILD16).ofMove).toEqual([`${fact} ${clue}`]);
  expect(
    explain(judged([reason], ['b2c3', 'd1a1']), { ...WILD16, targets: ['a1'] }).ofMove,
  ).toEqual([`${fact} It was worth trying Rxa1. ${clue}`]);
});

test('a piece that is sure to be there, but of unsure kind, is said to be so', () => {
  const reason: FaultReason = {
    kind: 'missed_capture',
    move: 'h1h2',
    better: 'd1a1',
    square: 'a1',
    piece: 'b',
    chance: 0.35,
  };
  expect(explain({ ...judged([reason], ['d1a1']), heat: [100] }, WILD16).ofMove).toEqual([
    'Something stood on a1 (100%), perhaps a bishop.',
  ]);
});

test('tries that one call ruled out share a sentence, apart from the reasons for the move', () => {
  const refused = ['b2a3', 'b2c3'];
  const reasons = refused.map((move): FaultReason => ({
    kind: 'ruled_out',
    move,
    call: 'no_pawn_tries',
  }));
  expect(explain(judged(reasons, [], refused), WILD16)).toEqual({
    ofMove: [],
    ofTries: [
      'There was no point in trying bxa3 or bxc3. The calls had shown that no pawn could capture.',
    ],
  });
});

test('a plan gives the price of a refusal under the rules of its game', () => {
  const plan = ['d1a1', 'b2c3'];
  expect(planInWords(plan, WILD16)).toBe(
    'Try Ra1. If that is refused, try bxc3. A refusal costs nothing.',
  );
  expect(planInWords(plan, under(true, 'heard'))).toContain('must move');
  expect(planInWords(['any', ...plan], under(false, 'heard'))).toMatch(/^Ask “Any\?”.*hears it\.$/);
  expect(planInWords(['d1a1'], WILD16)).toBe('Play Ra1.');
});
