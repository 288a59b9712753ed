import { childrenOf, pathTo, type Nodes } from '../../../domain/tree/model/lines';
import { uciOf } from '../../../domain/tree/model/moves';

/**
 * The ids of the nodes that were really played, by ply. They are found by their moves, since the
 * reviewer may have made some other line the main one. Where a variation repeats a move, the line
 * that stays with the game for longest is the one.
 */
export function playedLine(nodes: Nodes, moves: readonly string[]): number[] {
  let ends = nodes.slice(0, 1);
  for (const move of moves) {
    const next = ends.flatMap((node) => childrenOf(nodes, node).filter((it) => uciOf(it) === move));
    if (next.length === 0) break;
    ends = next;
  }
  return pathTo(nodes, ends[0]?.id ?? 0).map(({ id }) => id);
}
