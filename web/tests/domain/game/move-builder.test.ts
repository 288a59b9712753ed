import { describe, expect, onTestFinished, test } from 'vitest';
import { replay } from '../../../src/core/chess/replay';
import type { Square } from '../../../src/core/chess/square';
import { MoveBuilder } from '../../../src/domain/game/move-builder';
import type { Command } from '../../../src/core/protocol/frames';
import { BERKELEY, frameWith, START_FEN, type Changes } from '../../support/frames';
import { speak } from '../../support/language';

function startGame(changes: Changes = {}, { hints = true, open = false } = {}) {
  const sent: Command[] = [];
  const game = {
    frame: frameWith(changes),
    replay: open ? replay(START_FEN, []) : null,
    pendingMove: null,
    notice: '',
    send: (command: Command) => void sent.push(command),
    showNotice: (notice: string) => void (game.notice = notice),
  };
  const moveBuilder = new MoveBuilder(game, () => hints);
  const click = (...squares: Square[]) => squares.forEach((square) => moveBuilder.pick(square));
  return { game, moveBuilder, sent, click };
}

test('a player may change their mind until they click a destination', () => {
  const { sent, click } = startGame();
  click('e2', 'g1');
  expect(sent).toEqual([]);
  click('f3');
  expect(sent).toEqual([{ type: 'commit', from: 'g1', to: 'f3' }]);
});

test('with hints, a click elsewhere clears the selection', () => {
  const { moveBuilder, sent, click } = startGame();
  click('e2', 'a6');
  expect([moveBuilder.selected, sent]).toEqual([null, []]);
});

test('without hints, every destination is sent as clicked', () => {
  const { moveBuilder, sent, click } = startGame({}, { hints: false });
  click('e2');
  expect(moveBuilder.hints).toEqual([]);
  click('a6');
  expect(sent).toEqual([{ type: 'commit', from: 'e2', to: 'a6' }]);
});

test('in a vanilla game the hints are the legal moves', () => {
  const { moveBuilder, click } = startGame({ mode: 'vanilla' }, { open: true });
  click('e2');
  expect(moveBuilder.hints).toEqual(['e3', 'e4']);
});

test('a touched piece cannot be swapped for another, by click or by typing', () => {
  const { game, moveBuilder, sent, click } = startGame({ touched: 'e2' });
  click('d2');
  expect(moveBuilder.type('d2d4')).toBe(false);
  expect([moveBuilder.selected, sent]).toEqual(['e2', []]);
  expect(game.notice).toContain('pawn on e2');
});

test('refused destinations come from the frame, and are not tried again', () => {
  const { game, moveBuilder, sent, click } = startGame({ touched: 'e2', failedTries: ['e2d3'] });
  expect(moveBuilder.refused).toEqual(['d3']);
  click('d3');
  moveBuilder.type('e2d3');
  expect([sent, game.notice]).toEqual([[], 'You have tried e2 to d3 already. Try something else.']);
});

test('once no pawn can capture, no pawn capture is hinted', () => {
  const { moveBuilder, click } = startGame({ rules: 'berkeley', cannotCaptureWithPawn: true });
  click('e2');
  expect(moveBuilder.hints).toEqual(['e3', 'e4']);
  click('g1');
  expect(moveBuilder.hints).toHaveLength(2);
});

test('a promotion waits for the choice of piece', () => {
  const { moveBuilder, sent, click } = startGame({ view: { board: '8/P7/8/8/8/8/8/4K3' } });
  click('a7', 'a8');
  expect([moveBuilder.promoting, sent]).toEqual([true, []]);
  moveBuilder.promote('n');
  expect(sent).toEqual([{ type: 'commit', from: 'a7', to: 'a8', promotion: 'n' }]);
});

test('a drop on the start square, off the board or on an own piece sends nothing', () => {
  const { moveBuilder, sent } = startGame({}, { hints: false });
  const selectedAfter = (to: Square | null) => {
    moveBuilder.lift('g1');
    moveBuilder.drop('g1', to);
    return moveBuilder.selected;
  };
  expect([selectedAfter('g1'), selectedAfter(null), selectedAfter('e2')]).toEqual([
    'g1',
    null,
    null,
  ]);
  expect(sent).toEqual([]);
  selectedAfter('f3');
  expect(sent).toEqual([{ type: 'commit', from: 'g1', to: 'f3' }]);
});

test('dragging another piece does not move the touched one', () => {
  const { moveBuilder, sent } = startGame({ touched: 'e2' });
  moveBuilder.lift('g1');
  moveBuilder.drop('g1', 'f3');
  expect([moveBuilder.selected, sent]).toEqual(['e2', []]);
});

describe('a premove', () => {
  function waitingGame() {
    const started = startGame({ view: { toMove: 'b', ply: 1 } });
    const receive = (changes: Changes) => {
      started.game.frame = frameWith(changes);
      started.moveBuilder.follow();
    };
    return { ...started, receive };
  }

  test('is sent once, when the turn comes, and only the latest', () => {
    const { moveBuilder, sent, click, receive } = waitingGame();
    click('e2', 'e4');
    moveBuilder.type('Nf3');
    receive({ view: { toMove: 'b', ply: 1 }, drawOffer: 'b' });
    expect(sent).toEqual([]);
    receive({ view: { ply: 2 } });
    receive({ view: { ply: 2 } });
    expect(sent).toEqual([{ type: 'commit', from: 'g1', to: 'f3' }]);
  });

  test('is cancelled by a press on any square', () => {
    const { sent, click, receive } = waitingGame();
    click('e2', 'e4', 'a6');
    receive({ view: { ply: 2 } });
    expect(sent).toEqual([]);
  });

  test('may recapture on the square of an own piece', () => {
    const { sent, click, receive } = waitingGame();
    click('d1', 'd2');
    receive({ view: { ply: 2, board: '8/8/8/8/8/8/PPP1PPPP/RNBQKBNR' } });
    expect(sent).toEqual([{ type: 'commit', from: 'd1', to: 'd2' }]);
  });

  test.each<[string, Changes]>([
    ['its square is still taken', { view: { ply: 2 } }],
    ['its piece is gone', { view: { ply: 2, board: '8/8/8/8/8/8/PPP1PPPP/RNB1KBNR' } }],
    ['the game is over', { status: 'finished', view: { ply: 2, board: '8/8/8/8/8/8/8/3QK3' } }],
    ['a move was taken back', { view: { ply: 0, board: '8/8/8/8/8/8/8/3QK3' } }],
  ])('is dropped if %s', (_, changes) => {
    const { moveBuilder, sent, click, receive } = waitingGame();
    click('d1', 'd2');
    receive(changes);
    expect([moveBuilder.premove, sent]).toEqual([null, []]);
  });

  test('that is half made when the turn comes becomes an ordinary move', () => {
    const { moveBuilder, sent, receive } = waitingGame();
    moveBuilder.lift('e2');
    receive({ view: { ply: 2 } });
    moveBuilder.drop('e2', 'e4');
    expect(sent).toEqual([{ type: 'commit', from: 'e2', to: 'e4' }]);
  });
});

test('the selection is cleared when another tab makes the move', () => {
  const { game, moveBuilder, click } = startGame();
  click('e2');
  game.frame = frameWith({ view: { ply: 2 } });
  expect(moveBuilder.selected).toBeNull();
});

test('after a yes to "any?" only pawn captures are hinted', () => {
  const { moveBuilder, click } = startGame({ rules: 'berkeley', mustCaptureWithPawn: true });
  click('e2');
  expect(moveBuilder.hints).toEqual(['d3', 'f3']);
  click('g1');
  expect(moveBuilder.hints).toEqual([]);
});

test.each([
  ['de', 'Geht was?'],
  ['de', 'geht was'],
  ['de', 'any'],
  ['es', '¿Hay?'],
  ['es', 'hay'],
])('in %s, "any" can be typed as %j', async (language, typed) => {
  await speak(language);
  onTestFinished(() => speak('en'));
  const { moveBuilder, sent } = startGame({ rules: 'berkeley', canAskAny: true });
  moveBuilder.type(typed);
  expect(sent).toEqual([{ type: 'ask_any' }]);
});

test('"any" can be typed', () => {
  const { moveBuilder, sent } = startGame({ rules: 'berkeley', canAskAny: true });
  expect(moveBuilder.type(' Any? ')).toBe(true);
  expect(sent).toEqual([{ type: 'ask_any' }]);
});

test('without touch-move each piece keeps its own refused squares', () => {
  const { moveBuilder, click } = startGame({ ruleset: BERKELEY, failedTries: ['e2d3'] });
  expect(moveBuilder.refused).toEqual(['d3']);
  click('c2');
  expect(moveBuilder.refused).toEqual([]);
  click('e2');
  expect(moveBuilder.refused).toEqual(['d3']);
});
