// @vitest-environment jsdom
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import * as ui from '../../../src/widgets/components';
import type { GameElement } from '../../../src/widgets/components/base/game-element';
import { createGame, type Game } from '../../../src/domain/tree';
import { scriptedGame } from './scripted-game';

const PGN = `[White "North"] [Result "1/2-1/2"] [ECO "A00"] [Opening "From the tags"]
1. e4 e5 (1... c5)`;
const AFTER_E4 = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq';

const drawn = () => new Promise((resolve) => setTimeout(resolve));
const textOf = (element: Element | null) => element?.textContent.replace(/\s+/g, ' ').trim();
const textsOf = (selector: string) => [...document.querySelectorAll(selector)].map(textOf);

async function press(name: string): Promise<void> {
  const target = [...document.querySelectorAll<HTMLElement>('button, .square')].find((each) =>
    [each.getAttribute('aria-label'), each.dataset.square, textOf(each)].includes(name),
  );
  if (!target) throw new Error(`Nothing is called ${name}`);
  target.click();
  await drawn();
}

function type(field: HTMLInputElement | HTMLTextAreaElement | null, text: string): void {
  Object.assign(field ?? {}, { value: text });
  field?.dispatchEvent(new Event('input'));
}

function listenFor(type: string) {
  const listener = vi.fn<(event: Event) => void>();
  document.body.addEventListener(type, listener);
  return listener;
}

beforeEach(() => {
  vi.stubGlobal('matchMedia', () => ({ matches: true }));
  // jsdom's dialogs have no methods.
  for (const [method, open] of Object.entries({ showModal: true, close: false })) {
    Reflect.set(HTMLDialogElement.prototype, method, function (this: HTMLDialogElement) {
      this.open = open;
    });
  }
});

afterEach(() => document.body.replaceWith(document.createElement('body')));

describe.each([
  ['the game tree', () => createGame(PGN)],
  ['a second implementation', scriptedGame],
])('with %s', (_, makeGame) => {
  let game: Game;
  beforeEach(() => void (game = makeGame()));

  async function mount<T extends GameElement>(element: T): Promise<T> {
    element.game = game;
    document.body.append(element);
    await drawn();
    return element;
  }

  it('MoveList shows moves, NAGs, verdicts and comments as text', async () => {
    const list = await mount(new ui.MoveList());
    list.verdicts = new Map([[2, { cp: -154, classification: 'blunder' }]]);
    game.setComment(1, '<b>bold</b>');
    game.toggleNag(1, 1);
    await drawn();
    expect(textOf(list)).toMatch(/^1 e4! ?<b>bold<\/b> ?1 e5\?\? −1.5 ?1… c5$/);
    game.toggleComments();
    game.deleteVariation(3);
    await drawn();
    expect(textOf(list)).toMatch(/^1 e4! ?e5\?\? −1.5$/);
  });

  it('MoveList goes to a move unless its event is cancelled', async () => {
    await mount(new ui.MoveList());
    const listener = listenFor('motif-move-click');
    await press('1… c5');
    expect(listener.mock.lastCall?.[0]).toMatchObject({ composed: true, detail: { nodeId: 3 } });
    listener.mockImplementation((event) => event.preventDefault());
    await press('e4');
    expect(textsOf('[aria-current]')).toEqual(['1… c5']);
  });

  it('BranchPopover offers a choice at a fork only', async () => {
    await mount(new ui.BranchPopover());
    expect(textsOf('button')).toEqual([]);
    game.goToNext();
    await drawn();
    expect(textsOf('button')).toEqual(['1… e5', '1… c5']);
    await press('1… c5');
    expect(game.getCurrentNodeId()).toBe(3);
  });

  it('EcoOpeningBar keeps the last known position, and falls back on the tags', async () => {
    const bar = await mount(new ui.EcoOpeningBar());
    bar.book = { openings: { [AFTER_E4]: ['B00', 'From the book'] } };
    await drawn();
    expect(textOf(bar)).toBe('A00 From the tags');
    game.goToEnd();
    await drawn();
    expect(textOf(bar)).toBe('B00 From the book');
  });

  it('ContextMenu edits a node that the cursor is not on', async () => {
    const menu = await mount(new ui.ContextMenu());
    menu.open(3);
    await drawn();
    type(menu.querySelector('textarea'), 'Sharper');
    await press('Novelty');
    expect(textsOf('[aria-pressed=true]')).toEqual(['N']);
    await press('Delete from here');
    expect(game.getNodes()[3]).toMatchObject({ comment: 'Sharper', nags: [146], deleted: true });
    expect(textOf(menu)).toBe('');
  });

  it('ContextMenu keeps the caret with the typed words when the comment changes', async () => {
    const menu = await mount(new ui.ContextMenu());
    menu.open(3);
    await drawn();
    const field = menu.querySelector('textarea');
    type(field, 'Mine ');
    const shown = [];
    for (const comment of ['Above\nMine', 'Above\nMine\nBelow']) {
      game.setComment(3, comment);
      await drawn();
      shown.push([field?.value, field?.selectionStart]);
    }
    expect(shown).toEqual([
      ['Above\nMine ', 11],
      ['Above\nMine \nBelow', 11],
    ]);
  });

  it('PlayerHeader shows the colour in place of a missing name', async () => {
    await mount(new ui.PlayerHeader());
    expect(textsOf('p')).toEqual(['North ½', 'Black ½']);
  });

  it('Toolbar steps, and hides comments', async () => {
    await mount(new ui.Toolbar());
    const visited = [];
    for (const name of ['End of the line', 'Previous move', 'Starting position', 'Next move']) {
      await press(name);
      visited.push(game.getCurrentNodeId());
    }
    expect(visited).toEqual([2, 1, 0, 1]);
    await press('Hide comments');
    expect(textsOf('[aria-pressed=true]')).toHaveLength(1);
  });

  it('FenArea follows the cursor, and loads only a valid FEN', async () => {
    const field = (await mount(new ui.FenArea())).querySelector('input');
    const listener = listenFor('motif-fen-load');
    game.goToNext();
    await drawn();
    expect(field?.value).toBe(`${AFTER_E4} - 0 1`);
    type(field, 'nonsense');
    await press('Load');
    expect(textsOf('[role=alert]')).toEqual(['That is not a FEN of standard chess.']);
    const raw = `${AFTER_E4} - bm c5;`;
    type(field, raw);
    await press('Load');
    const detail = { fen: `${AFTER_E4} - 0 1`, ops: { bm: 'c5' }, raw };
    expect(listener.mock.calls).toMatchObject([[{ detail }]]);
  });

  it('PositionSetup emits a position only once it is legal', async () => {
    await mount(new ui.PositionSetup());
    const [loaded, done] = [listenFor('motif-fen-load'), listenFor('motif-position-done')];
    for (const name of ['Clear', 'white king', 'a1', 'e1', 'Use position']) await press(name);
    expect(textsOf('[role=alert]')).toEqual(['Each side needs one king.']);
    for (const name of ['black king', 'e8', 'white rook', 'h1', 'Black to move', 'Use position']) {
      await press(name);
    }
    const detail = { fen: '4k3/8/8/8/8/8/8/4K2R b K - 0 1' };
    expect(loaded.mock.calls).toMatchObject([[{ detail }]]);
    expect(done).toHaveBeenCalledOnce();
  });

  it('EnginePanel shows whatever it is given, and plays its line', async () => {
    const panel = await mount(new ui.EnginePanel());
    game.publishEngineInfo('Fish', {});
    await drawn();
    expect(textOf(panel)).toBe('… Fish');
    game.publishEngineInfo('Fish', { mate: -2, depth: 9, pv: ['e2e4', 'c7c5', 'junk'] });
    await drawn();
    expect(textOf(panel)).toBe('−#2 Fish, depth 9 1. e4 c5');
    await press('c5');
    expect(game.getCurrentNodeId()).toBe(3);
  });

  it.each(Object.entries(ui))(
    '%s is subscribed to its game only while it is showing it',
    async (_, Component) => {
      let held = 0;
      const subscribe = game.subscribe.bind(game);
      game.subscribe = (slice, subscriber) => {
        const unsubscribe = subscribe(slice, subscriber);
        held += 1;
        return () => {
          held -= 1;
          unsubscribe();
        };
      };
      const element = await mount(new Component());
      const whileShown = held;
      element.remove();
      const whileAway = held;
      document.body.append(element);
      const onReturn = held;
      element.game = null;
      await drawn();
      expect(whileShown).toBeGreaterThan(0);
      expect([whileAway, onReturn, held]).toEqual([0, whileShown, 0]);
    },
  );
});
