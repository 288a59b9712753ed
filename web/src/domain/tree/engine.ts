import { msg } from '@lit/localize';
import type { EngineSnapshot, Game, GameNode } from './model/contract';
import { pathTo } from './model/lines';
import { uciOf } from './model/moves';

const MAX_HISTORY_PLIES = 200;

export interface EngineQuestion {
  readonly nodeId: number;
  readonly fen: string;
  /** An earlier position and the UCI moves since, from which an engine can see repetitions. */
  readonly startFen: string;
  readonly moves: readonly string[];
  /** Aborts when the cursor moves on. Later reports are dropped. */
  readonly signal: AbortSignal;
}

export interface Engine {
  readonly id: string;
  /** May call `report` any number of times. If it throws, the error's message is published. */
  analyse(
    question: EngineQuestion,
    report: (snapshot: EngineSnapshot) => void,
  ): void | Promise<void>;
}

/**
 * Runs the engine on each position that the cursor reaches. Returns the function that detaches it.
 */
export function attachEngine(game: Game, engine: Engine): () => void {
  let current = new AbortController();

  async function ask({ id, fen }: GameNode, signal: AbortSignal): Promise<void> {
    const report = (snapshot: EngineSnapshot) => {
      if (!signal.aborted) game.publishEngineInfo(engine.id, { fen, ...snapshot });
    };
    try {
      const history = historyOf(pathTo(game.getNodes(), id));
      const [startFen, moves] = [history[0]?.fen ?? fen, history.slice(1).map(uciOf)];
      await engine.analyse({ nodeId: id, fen, startFen, moves, signal }, report);
    } catch (error) {
      report({ message: error instanceof Error ? error.message : msg('The engine failed.') });
    }
  }

  const unsubscribe = game.subscribe('cursor', ({ node }) => {
    current.abort();
    current = new AbortController();
    void ask(node, current.signal);
  });

  return () => {
    unsubscribe();
    current.abort();
    game.publishEngineInfo(engine.id, null);
  };
}

/**
 * Trims the path to start at the last capture, pawn move or null move. No earlier position can
 * repeat, and engines do not accept null moves.
 */
function historyOf(path: readonly GameNode[]): readonly GameNode[] {
  const recent = path.slice(-MAX_HISTORY_PLIES);
  const start = recent.findLastIndex(({ from, fen }) => !from || fen.split(' ')[4] === '0');
  return recent.slice(Math.max(start, 0));
}
