import type { Position } from '../../core/protocol/machine';
import type { Game } from '../tree/model/contract';
import { pathTo } from '../tree/model/lines';
import { uciOf } from '../tree/model/moves';

const MAX_MOVES = 1000;

/**
 * Returns the moves that lead to the cursor, for a self-moving board to play. A board cannot play a
 * null move, so the line starts after the last one.
 */
export function lineOf(game: Game): Position {
  const path = pathTo(game.getNodes(), game.getCurrentNodeId()).slice(-MAX_MOVES - 1);
  const start = path.findLastIndex(({ from }) => from === null);
  const [first, ...rest] = path.slice(Math.max(0, start));
  return { startFen: first?.fen ?? game.getCurrentFen(), moves: rest.map(uciOf) };
}
