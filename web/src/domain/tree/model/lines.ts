import { msg } from '@lit/localize';

// Functions that walk the tree's flat list of nodes. None recurses, so a very long or deeply nested
// game cannot overflow the stack.

import type { GameNode } from './contract';
import { turnOf } from './fen';

export type Nodes = readonly GameNode[];

/** One item of a game in the order that PGN prints it. `depth` is 0 on the main line. */
export type MovetextItem =
  | { readonly kind: 'move'; readonly node: GameNode; readonly depth: number }
  | { readonly kind: 'open' | 'close'; readonly depth: number };

/** The children that are not deleted, main line first. */
export function childrenOf(nodes: Nodes, node: Partial<GameNode> | undefined): GameNode[] {
  return (node?.children ?? []).flatMap((id) => nodes[id] ?? []).filter(({ deleted }) => !deleted);
}

/** The nodes from the root to this one. */
export function pathTo(nodes: Nodes, nodeId: number): GameNode[] {
  const path: GameNode[] = [];
  for (let node = nodes[nodeId]; node; node = nodes[node.parentId]) path.push(node);
  return path.reverse();
}

/** The first move of the variation that the node is in, or undefined on the main line. */
export function branchOf(nodes: Nodes, nodeId: number): GameNode | undefined {
  return pathTo(nodes, nodeId).findLast(
    ({ id, parentId }) => id !== 0 && nodes[parentId]?.mainChild !== id,
  );
}

export function moverOf({ fen }: Pick<GameNode, 'fen'>): 'w' | 'b' {
  return turnOf(fen) === 'w' ? 'b' : 'w';
}

/** The number of the move that led to this node, read from its FEN. */
export function moveNumberOf(node: Pick<GameNode, 'fen'>): number {
  return Number(node.fen.split(' ')[5]) - (moverOf(node) === 'b' ? 1 : 0);
}

/** Returns "12." for a White move and "12…" for a Black one. */
export function numberLabel(node: Pick<GameNode, 'fen'>): string {
  return `${moveNumberOf(node)}${moverOf(node) === 'w' ? '.' : '…'}`;
}

/** Returns a label such as "12… Nf6". */
export function moveLabel(node: Pick<GameNode, 'fen' | 'san'>): string {
  return node.san ? `${numberLabel(node)} ${node.san}` : msg('Starting position');
}

export function* movetext(nodes: Nodes): Generator<MovetextItem> {
  const stack: (MovetextItem | { kind: 'rest'; node: GameNode | undefined; depth: number })[] = [
    { kind: 'rest', node: nodes[0], depth: 0 },
  ];
  for (let task = stack.pop(); task; task = stack.pop()) {
    if (task.kind !== 'rest') {
      yield task;
      continue;
    }
    const [main, ...alternatives] = childrenOf(nodes, task.node);
    if (!main) continue;
    yield { kind: 'move', node: main, depth: task.depth };
    stack.push({ kind: 'rest', node: main, depth: task.depth });
    const depth = task.depth + 1;
    for (const node of alternatives.reverse()) {
      stack.push(
        { kind: 'close', depth },
        { kind: 'rest', node, depth },
        { kind: 'move', node, depth },
        { kind: 'open', depth },
      );
    }
  }
}
