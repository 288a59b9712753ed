import { childrenOf, type Nodes } from '../../../domain/tree/model/lines';
import { uciOf } from '../../../domain/tree/model/moves';

/**
 * The ids of the nodes that were really played, by ply. They are found by their moves, since the
 * reviewer may have made some other line the main one.
 */
export function playedLine(nodes: Nodes, moves: readonly string[]): number[] {
  const line = [0];
  let node = nodes[0];
  for (const move of moves) {
    node = childrenOf(nodes, node).find((child) => uciOf(child) === move);
    if (!node) break;
    line.push(node.id);
  }
  return line;
}
