import type { Game, GameNode, Slice, Subscriber, Views } from '../../../src/domain/tree';

const node = (id: number, parentId: number, san: string | null, fen: string, children: number[]) =>
  // Some of the contract's keys are missing, and one is unknown to it.
  ({
    id,
    parentId,
    san,
    fen,
    children,
    mainChild: children[0],
    colour: 'red',
  }) as unknown as GameNode;

/** A second implementation, with no chess in it: 1. e4 e5 (1... c5), and no other move. */
export function scriptedGame(): Game {
  let nodes = [
    node(0, -1, null, 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', [1]),
    node(1, 0, 'e4', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1', [2, 3]),
    node(2, 1, 'e5', 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2', []),
    node(3, 1, 'c5', 'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2', []),
  ];
  let cursor = 0;
  const views = {
    header: { white: 'North', result: '1/2-1/2', eco: 'A00', opening: 'From the tags' },
    view: { commentsHidden: false },
    engine: {},
  };
  const subscribers = new Set<{ slice: Slice; call: () => void }>();

  const fen = () => nodes[cursor]?.fen ?? '';
  const viewOf = (slice: Slice) =>
    ({ ...views, cursor: { fen: fen() }, tree: { nodes, currentNodeId: cursor } })[slice];
  const fire = (slice: Slice) => subscribers.forEach((each) => each.slice === slice && each.call());
  const edit = (id: number, changes: Partial<GameNode>) => {
    nodes = nodes.map((each) => (each.id === id ? { ...each, ...changes } : each));
    fire('tree');
  };
  const goToMove = (id: number | null | undefined) => {
    cursor = nodes[id ?? -1]?.id ?? cursor;
    fire('cursor');
  };

  const game: Partial<Game> = {
    getCurrentFen: fen,
    getNodes: () => nodes,
    getCurrentNodeId: () => cursor,
    getRecord: () => views.header,
    goToMove,
    goToStart: () => goToMove(0),
    goToPrev: () => goToMove(nodes[cursor]?.parentId),
    goToNext: () => goToMove(nodes[cursor]?.mainChild),
    goToEnd: () => goToMove(Math.max(cursor, 2)),
    playMove(move) {
      goToMove(['', 'e2e4', 'e7e5', 'c7c5'].findIndex((uci) => uci === move));
      return nodes[cursor] ?? null;
    },
    setComment: (id, comment) => edit(id, { comment }),
    toggleNag: (id, nag) => edit(id, { nags: [nag] }),
    nodeHasNag: (id, nag) => nodes[id]?.nags?.includes(nag) ?? false,
    // Unlike the real tree, this one leaves a deleted node among its parent's children.
    deleteVariation: (id) => edit(id, { deleted: true }),
    toggleComments() {
      views.view = { commentsHidden: !views.view.commentsHidden };
      fire('view');
      return views.view.commentsHidden;
    },
    publishEngineInfo(id, snapshot) {
      views.engine = { [id]: snapshot };
      fire('engine');
    },
    subscribe<S extends Slice>(slice: S, subscriber: Subscriber<S>) {
      const entry = { slice, call: () => subscriber(viewOf(slice) as Views[S]) };
      subscribers.add(entry);
      entry.call();
      return () => void subscribers.delete(entry);
    },
  };
  return game as Game;
}
