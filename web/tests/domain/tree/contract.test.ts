import { describe, expect, it, vi } from 'vitest';
import { createGame, type Game, type Slice } from '../../../src/domain/tree';

const SLICES: readonly Slice[] = ['cursor', 'tree', 'header', 'view', 'engine'];
const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

// By id: 1 e4, 2 e5, 3 c5, 4 Nf3 (after c5), 5 Nf3 (after e5).
const forked = () => createGame('[White "W"] 1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *');

function slicesFiredBy(act: (game: Game) => unknown, game = forked()): Slice[] {
  const fired: Slice[] = [];
  for (const slice of SLICES) game.subscribe(slice, () => fired.push(slice));
  fired.length = 0;
  act(game);
  return fired;
}

describe('reading', () => {
  it('starts at a root with no move', () => {
    expect(createGame().getNodes()).toEqual([
      {
        ...{ id: 0, parentId: -1, ply: 0, fen: START, san: null, from: null, to: null },
        ...{ mainChild: null, children: [], comment: null, nags: null, annotations: null },
      },
    ]);
  });

  it('indexes nodes by id, main line first', () => {
    const nodes = forked().getNodes();
    expect(nodes.map(({ id }) => id)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(nodes[1]).toMatchObject({ from: 'e2', to: 'e4', mainChild: 2, children: [2, 3] });
  });

  it('completes a FEN, and counts plies from it', () => {
    const game = createGame('4k3/8/8/8/8/8/8/4K2R b KQ');
    expect(game.getCurrentFen()).toBe('4k3/8/8/8/8/8/8/4K2R b K - 0 1');
    expect(game.playMove('Kd7')?.ply).toBe(1);
    expect(game.playMove('e1g1')).toMatchObject({ san: 'O-O', from: 'e1', to: 'g1' });
  });

  it('takes a record, and gives its tags as a copy', () => {
    const game = createGame({ moves: ['e2e4'], seats: { w: { name: 'W' } }, result: '1-0' });
    Object.assign(game.getRecord(), { white: 'changed' });
    expect(game.getRecord()).toEqual({ white: 'W', result: '1-0' });
    expect(() => createGame({ moves: ['e2e4', 'e2e4'] })).toThrow('Ply 2');
  });

  it('never changes a list that it has handed out', () => {
    const game = forked();
    const before = game.getNodes();
    game.setComment(1, 'new');
    game.playMove('d4');
    expect([before.length, before[1]?.comment, before[0]?.children]).toEqual([6, null, [1]]);
  });
});

describe('navigation', () => {
  it('keeps to the current line and stops at its ends', () => {
    const game = forked();
    const visited: number[] = [];
    game.subscribe('cursor', ({ node }) => visited.push(node.id));
    game.goToPrev();
    game.goToEnd();
    game.goToNext();
    game.goToMove(3);
    game.goToEnd();
    game.goToPrev();
    game.goToMove(99);
    game.goToStart();
    expect(visited).toEqual([0, 5, 3, 4, 3, 0]);
  });

  it('describes the cursor', () => {
    const onCursor = vi.fn();
    const game = createGame(forked().getPgn(), { onCursor });
    game.goToMove(4);
    expect(onCursor).toHaveBeenLastCalledWith({
      ...{ node: game.getNodes()[4], fen: game.getCurrentFen(), ply: 3 },
      ...{ lastMove: { from: 'g1', to: 'f3' }, isInVariation: true, isLeaf: true },
    });
  });
});

describe('editing', () => {
  it.each(['Nf3', 'g1f3', 'Ng1-f3', '♘f3', { from: 'g1', to: 'f3' }])('plays %j', (move) => {
    expect(createGame().playMove(move)?.san).toBe('Nf3');
  });

  it('refuses a promotion that names no piece', () => {
    const game = createGame('8/P6k/8/8/8/8/8/K7 w - - 0 1');
    expect(game.playMove('a7a8')).toBeNull();
    expect(game.playMove({ from: 'a7', to: 'a8', promotion: 'n' })?.san).toBe('a8=N');
  });

  it('replaces a NAG only with one of the same class', () => {
    const game = forked();
    for (const nag of [1, 14, 146, 4, 18]) game.toggleNag(1, nag);
    expect(game.getNodes()[1]?.nags).toEqual([4, 18, 146]);
    for (const nag of [4, 18, 146]) game.toggleNag(1, nag);
    expect(game.getNodes()[1]?.nags).toBeNull();
  });

  it("stores the mover's NAG of a White/Black pair, and matches either", () => {
    const game = forked();
    game.toggleNag(1, 23);
    game.toggleNag(2, 22);
    expect([game.getNodes()[1]?.nags, game.getNodes()[2]?.nags]).toEqual([[22], [23]]);
    expect([game.nodeHasNag(2, 22), game.nodeHasNag(2, 23)]).toEqual([true, true]);
    game.toggleNag(2, 22);
    expect(game.nodeHasNag(2, 23)).toBe(false);
  });

  it('marks nodes as deleted, and moves the cursor off them', () => {
    const game = forked();
    game.goToEnd();
    game.deleteVariation(2);
    game.goToMove(5);
    expect(game.getCurrentNodeId()).toBe(1);
    expect(game.getNodes().flatMap(({ id, deleted }) => (deleted ? [id] : []))).toEqual([2, 5]);
    expect(game.getPgn()).toContain('1. e4 c5 2. Nf3 *');
    expect(game.playMove('e5')?.id).toBe(6);
  });

  it('promotes a variation from any of its moves', () => {
    const game = forked();
    game.promoteVariation(4);
    expect(game.getPgn()).toContain('1. e4 c5 ( 1... e5 2. Nf3 ) 2. Nf3 *');
  });

  it('refuses values that PGN cannot store', () => {
    expect(() => forked().setShapeAnnotations(1, { arrows: ['Xe2e4'] })).toThrow(RangeError);
    expect(() => forked().toggleNag(1, 256)).toThrow(RangeError);
    expect(() => forked().setTag('Two words', '')).toThrow(RangeError);
    expect(() => forked().setTag('FEN', START)).toThrow(RangeError);
  });
});

describe('subscribers', () => {
  it.each<[string, (game: Game) => unknown, Slice[]]>([
    ['a new move', (game) => game.playMove('d4'), ['tree', 'cursor']],
    ['a known move', (game) => game.playMove('e4'), ['cursor']],
    ['an illegal move', (game) => game.playMove('e5'), []],
    ['a jump', (game) => game.goToEnd(), ['cursor']],
    ['a comment', (game) => game.setComment(0, 'x'), ['tree']],
    ['the same comment', (game) => game.setComment(0, ' '), []],
    ['a NAG', (game) => game.toggleNag(1, 1), ['tree']],
    ['a shape', (game) => game.setShapeAnnotations(1, { squares: ['Re4'] }), ['tree']],
    ['a deletion', (game) => game.deleteVariation(3), ['tree']],
    ['deleting the root', (game) => game.deleteVariation(0), []],
    ['promoting the main line', (game) => game.promoteVariation(5), []],
    ['a tag', (game) => game.setTag('Event', 'x'), ['header']],
    ['hiding comments', (game) => game.toggleComments(), ['view']],
    ['a snapshot', (game) => game.publishEngineInfo('a', { cp: 1 }), ['engine']],
  ])('are notified of %s exactly once', (_, act, slices) => {
    expect(slicesFiredBy(act)).toEqual(slices);
  });

  it('get each snapshot as it was published', () => {
    const [onEngine, snapshot] = [vi.fn(), { cp: 5, unheardOf: true }];
    const game = createGame('', { onEngine });
    game.publishEngineInfo('a', snapshot);
    game.publishEngineInfo('b', {});
    expect(onEngine.mock.calls).toEqual([[{}], [{ a: snapshot }], [{ a: snapshot, b: {} }]]);
  });

  it('see every view in order while one of them mutates', () => {
    const game = forked();
    const seen: number[] = [];
    game.subscribe('cursor', ({ ply }) => ply > 0 && game.goToNext());
    game.subscribe('cursor', ({ ply }) => seen.push(ply));
    game.goToNext();
    expect(seen).toEqual([0, 1, 2, 3]);
  });

  it('finish their first call before being notified of changes that it made', () => {
    const game = forked();
    const seen: number[] = [];
    game.subscribe('cursor', ({ ply }) => {
      if (ply === 0) game.goToNext();
      seen.push(ply);
    });
    expect(seen).toEqual([0, 1]);
  });

  it('are not affected by one that throws or unsubscribes', () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    const game = forked();
    const [leaver, stayer] = [vi.fn(), vi.fn()];
    game.subscribe('view', ({ commentsHidden }) => {
      if (!commentsHidden) return;
      leave();
      throw new Error('broken');
    });
    const leave = game.subscribe('view', leaver);
    game.subscribe('view', stayer);
    expect(game.toggleComments()).toBe(true);
    expect([leaver, stayer, logged].map(({ mock }) => mock.calls.length)).toEqual([1, 2, 1]);
    logged.mockRestore();
  });
});
