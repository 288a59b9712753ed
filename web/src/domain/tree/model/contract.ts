// The public types, as docs/game-tree.md defines them. Components use a game only through these, so
// they work with any other implementation.

/** Arrows and marked squares, each a colour (G, R, B or Y) followed by squares: `Gd2d4`, `Re4`. */
export interface Shapes {
  readonly arrows: readonly string[];
  readonly squares: readonly string[];
}

/** A position and the move that led to it. An edit replaces the node, and never changes it. */
export interface GameNode {
  readonly id: number;
  /** -1 at the root. */
  readonly parentId: number;
  readonly fen: string;
  readonly san: string | null;
  /** Null at the root and for a null move, like `to`. */
  readonly from: string | null;
  readonly to: string | null;
  readonly ply: number;
  readonly mainChild: number | null;
  readonly children: readonly number[];
  readonly comment: string | null;
  readonly nags: readonly number[] | null;
  readonly annotations: Shapes | null;
  readonly deleted?: boolean;
  /** A comment that introduces the move. */
  readonly commentBefore?: string;
  /**
   * The comment's other commands, such as `{clk: '0:04:58', eval: '0.31'}`. The values of a
   * repeated one are joined with line breaks.
   */
  readonly commands?: Readonly<Record<string, string>>;
}

/** The tags, by their names in lower case. */
export type Header = Readonly<Partial<Record<string, string>>>;

/** From White's side. `mate: -2` is Black mating in two. */
export interface Score {
  readonly cp?: number | null;
  readonly mate?: number | null;
}

/** An engine's evaluation. Any other keys are passed on to subscribers unchanged. */
export interface EngineSnapshot extends Score {
  readonly name?: string;
  /** The position that this is about. */
  readonly fen?: string;
  /** The best line, in UCI. */
  readonly pv?: readonly string[];
  readonly depth?: number;
  /** Shown instead of the line while the engine is thinking, or after it has failed. */
  readonly message?: string;
}

export interface Views {
  readonly cursor: {
    readonly node: GameNode;
    readonly fen: string;
    readonly ply: number;
    readonly lastMove: { readonly from: string; readonly to: string } | null;
    readonly isInVariation: boolean;
    readonly isLeaf: boolean;
  };
  readonly tree: { readonly nodes: readonly GameNode[]; readonly currentNodeId: number };
  readonly header: Header;
  readonly view: { readonly commentsHidden: boolean };
  readonly engine: Readonly<Record<string, EngineSnapshot>>;
}

export type Slice = keyof Views;
export type Subscriber<S extends Slice> = (view: Views[S]) => void;

/** `onCursor`, `onTree`, `onHeader`, `onView` and `onEngine`. */
export type Callbacks = { readonly [S in Slice as `on${Capitalize<S>}`]?: Subscriber<S> };

/** SAN, UCI, `--` for a null move, or the squares. */
export type MoveInput =
  string | { readonly from: string; readonly to: string; readonly promotion?: string };

/** A game as the server's records hold it. */
export interface GameRecord {
  /** Matters only if it is `fog`. */
  readonly mode?: string;
  readonly startFen?: string;
  readonly moves: readonly string[];
  readonly seats?: Partial<Record<'w' | 'b', { readonly name: string } | null>>;
  readonly result?: string;
  readonly startedAt?: string | null;
}

/** A game tree. A call that names a missing node, or changes nothing, notifies no subscriber. */
export interface Game {
  getCurrentFen(): string;
  getNodes(): readonly GameNode[];
  getCurrentNodeId(): number;
  getRecord(): Header;
  getPgn(): string;

  goToStart(): void;
  goToPrev(): void;
  goToNext(): void;
  /** Goes to the end of the current line. */
  goToEnd(): void;
  goToMove(nodeId: number): void;

  /** Plays a move from the cursor, reusing its node if it exists. Returns null if it is illegal. */
  playMove(move: MoveInput): GameNode | null;
  setComment(nodeId: number, text: string | null): void;
  toggleNag(nodeId: number, nag: number): void;
  nodeHasNag(nodeId: number, nag: number): boolean;
  setShapeAnnotations(nodeId: number, shapes: Partial<Shapes> | null): void;
  /** Deletes the move and all that follows it. */
  deleteVariation(nodeId: number): void;
  /** Brings back what `deleteVariation` took with this id. Without it, no Undo is offered. */
  restoreVariation?(nodeId: number): void;
  /** Makes the node's line the first choice at the fork where it branches off. */
  promoteVariation(nodeId: number): void;
  setTag(name: string, value: string | null): void;

  /** Returns whether comments are hidden now. */
  toggleComments(): boolean;
  /** Null withdraws the engine. */
  publishEngineInfo(engineId: string, snapshot: EngineSnapshot | null): void;
  /** Calls `subscriber` at once and after each change. Returns the function that unsubscribes. */
  subscribe<S extends Slice>(slice: S, subscriber: Subscriber<S>): () => void;
}
