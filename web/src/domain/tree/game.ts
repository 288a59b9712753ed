import type { Contents } from './model/contents';
import type * as Contract from './model/contract';
import type { Callbacks, Game, GameNode, Slice, Subscriber, Views } from './model/contract';
import { readInput } from './input';
import { branchOf, childrenOf, moverOf } from './model/lines';
import { play } from './model/moves';
import { hasNag, isNag, toggled } from './model/nags';
import type { NodeTable, NodeAnnotations } from './model/node-table';
import { writePgn } from './pgn/write';
import { Publisher } from './publisher';
import { checkedShapes } from './model/shapes';
import type { Tags } from './model/tags';
import { tidyComment } from './model/text';
import { variantNamed } from './model/variant';

/**
 * Makes a game from PGN, a FEN or a record, with its cursor at the start.
 *
 * @throws UnreadableError if the input cannot be read whole.
 */
export function createGame(
  input: string | Contract.GameRecord = '',
  callbacks: Callbacks = {},
): Game {
  const game = new GameTree(readInput(input));
  subscribeAll(game, callbacks);
  return game;
}

/** Returns the function that unsubscribes them all. */
export function subscribeAll(game: Pick<Game, 'subscribe'>, callbacks: Callbacks): () => void {
  const { onHeader, onView, onTree, onCursor, onEngine } = callbacks;
  const stops = [
    onHeader && game.subscribe('header', onHeader),
    onView && game.subscribe('view', onView),
    onTree && game.subscribe('tree', onTree),
    onCursor && game.subscribe('cursor', onCursor),
    onEngine && game.subscribe('engine', onEngine),
  ];
  return () => stops.forEach((stop) => stop?.());
}

export class GameTree implements Game {
  protected readonly table: NodeTable;
  protected tags: Tags;
  protected cursor = 0;
  private commentsHidden = false;
  private readonly engines = new Map<string, Contract.EngineSnapshot>();
  protected readonly publisher = new Publisher({
    cursor: () => this.cursorView(),
    tree: () => ({ nodes: this.table.all, currentNodeId: this.cursor }),
    header: () => this.getRecord(),
    view: () => ({ commentsHidden: this.commentsHidden }),
    engine: () => Object.fromEntries(this.engines),
  });

  constructor({ table, tags }: Contents) {
    this.table = table;
    this.tags = tags;
  }

  getCurrentFen(): string {
    return this.current.fen;
  }

  getNodes(): readonly GameNode[] {
    return this.table.all;
  }

  getCurrentNodeId(): number {
    return this.cursor;
  }

  getRecord(): Contract.Header {
    return this.tags.toHeader();
  }

  getPgn(): string {
    return writePgn(this.tags, this.table.all);
  }

  goToStart(): void {
    this.goToMove(0);
  }

  goToPrev(): void {
    this.goToMove(this.current.parentId);
  }

  goToNext(): void {
    this.goToMove(this.current.mainChild ?? this.cursor);
  }

  goToEnd(): void {
    let node = this.current;
    while (node.mainChild !== null) node = this.table.get(node.mainChild);
    this.goToMove(node.id);
  }

  goToMove(nodeId: number): void {
    const node = this.table.find(nodeId);
    if (!node || node.id === this.cursor) return;
    this.cursor = node.id;
    this.publisher.publish('cursor');
  }

  playMove(move: Contract.MoveInput): GameNode | null {
    const played = play(this.current.fen, move, variantNamed(this.tags.get('Variant')));
    if (!played) return null;
    const known = childrenOf(this.table.all, this.current).find(({ fen }) => fen === played.fen);
    if (known) {
      this.goToMove(known.id);
      return known;
    }
    const added = this.table.get(this.table.add(this.cursor, played));
    this.cursor = added.id;
    this.publisher.publish('tree', 'cursor');
    return added;
  }

  setComment(nodeId: number, text: string | null): void {
    this.annotate(nodeId, () => ({ comment: tidyComment(text) }));
  }

  toggleNag(nodeId: number, nag: number): void {
    if (!isNag(nag)) throw new RangeError(`A NAG is a whole number up to 255, not ${nag}`);
    this.annotate(nodeId, (node) => {
      const nags = toggled(node.nags, nag, moverOf(node));
      return { nags: nags.length > 0 ? nags : null };
    });
  }

  nodeHasNag(nodeId: number, nag: number): boolean {
    return hasNag(this.table.find(nodeId)?.nags ?? null, nag);
  }

  setShapeAnnotations(nodeId: number, shapes: Partial<Contract.Shapes> | null): void {
    this.annotate(nodeId, () => ({ annotations: checkedShapes(shapes) }));
  }

  deleteVariation(nodeId: number): void {
    const node = this.table.find(nodeId);
    if (!node || node.id === 0) return;
    this.table.delete(node.id);
    if (this.current.deleted) {
      this.cursor = node.parentId;
      this.publisher.publish('tree', 'cursor');
    } else {
      this.publisher.publish('tree');
    }
  }

  restoreVariation(nodeId: number): void {
    if (this.table.restore(nodeId)) this.publisher.publish('tree');
  }

  promoteVariation(nodeId: number): void {
    if (this.table.find(nodeId) && this.table.promote(nodeId)) this.publisher.publish('tree');
  }

  setTag(name: string, value: string | null): void {
    this.requireSettable(name);
    if (this.tags.set(name, value)) this.publisher.publish('header');
  }

  toggleComments(): boolean {
    const hidden = (this.commentsHidden = !this.commentsHidden);
    this.publisher.publish('view');
    return hidden;
  }

  publishEngineInfo(engineId: string, snapshot: Contract.EngineSnapshot | null): void {
    if (snapshot) this.engines.set(engineId, snapshot);
    else if (!this.engines.delete(engineId)) return;
    this.publisher.publish('engine');
  }

  subscribe<S extends Slice>(slice: S, subscriber: Subscriber<S>): () => void {
    return this.publisher.subscribe(slice, subscriber);
  }

  protected requireSettable(tag: string): void {
    if (/^(fen|setup|variant)$/i.test(tag)) {
      throw new RangeError(`The moves depend on the ${tag} tag: make a new game instead`);
    }
  }

  private get current(): GameNode {
    return this.table.get(this.cursor);
  }

  private cursorView(): Views['cursor'] {
    const node = this.current;
    const { fen, ply, from, to } = node;
    return {
      node,
      fen,
      ply,
      lastMove: from && to ? { from, to } : null,
      isInVariation: branchOf(this.table.all, node.id) !== undefined,
      isLeaf: node.mainChild === null,
    };
  }

  private annotate(nodeId: number, change: (node: GameNode) => NodeAnnotations): void {
    const node = this.table.find(nodeId);
    if (node && this.table.annotate(node.id, change(node))) this.publisher.publish('tree');
  }
}
