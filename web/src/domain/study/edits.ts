// Edits as they travel, with a path in place of a node's id, which differs from copy to copy.

import type { Edit, Path } from '../../core/protocol/studies';
import type { Contents } from '../tree/model/contents';
import type { GameNode } from '../tree/model/contract';
import { childrenOf, moverOf, pathTo, type Nodes } from '../tree/model/lines';
import { play, uciOf } from '../tree/model/moves';
import { hasNag, toggled } from '../tree/model/nags';
import type { NodeTable } from '../tree/model/node-table';
import { checkedShapes } from '../tree/model/shapes';
import { variantNamed } from '../tree/model/variant';

export function pathOf(nodes: Nodes, nodeId: number): Path {
  return pathTo(nodes, nodeId).slice(1).map(uciOf);
}

/** Follows the path as far as the tree has it. The node's ply tells how far that is. */
export function furthestAlong(nodes: Nodes, path: Path): GameNode | undefined {
  let node = nodes[0];
  for (const move of path) {
    const next = childrenOf(nodes, node).find((child) => uciOf(child) === move);
    if (!next) break;
    node = next;
  }
  return node;
}

export function nodeAt(nodes: Nodes, path: Path): GameNode | undefined {
  const node = furthestAlong(nodes, path);
  return node?.ply === path.length ? node : undefined;
}

/** Does nothing if the edit's node has gone. Applying an edit twice is the same as once. */
export function applyEdit({ table, tags }: Contents, edit: Edit): void {
  if (edit.type === 'set_tag') {
    tags.set(edit.name, edit.value);
    return;
  }
  if (edit.type === 'restore_variation') {
    restoreAt(table, edit.path);
    return;
  }
  const node = nodeAt(table.all, edit.path);
  if (!node) return;
  switch (edit.type) {
    case 'add_move': {
      const played = play(node.fen, edit.move, variantNamed(tags.get('Variant')));
      if (played && !nodeAt(table.all, [...edit.path, edit.move])) table.add(node.id, played);
      break;
    }
    case 'set_comment':
      table.annotate(node.id, { comment: edit.text });
      break;
    case 'toggle_nag':
      if (edit.on !== hasNag(node.nags, edit.nag)) toggleNag(table, node, edit.nag);
      break;
    case 'set_shapes':
      table.annotate(node.id, { annotations: checkedShapes(edit.shapes) });
      break;
    case 'delete_variation':
      table.delete(node.id);
      break;
    case 'promote_variation':
      if (table.get(node.parentId).mainChild !== node.id) table.promote(node.id);
  }
}

/** Only a copy that saw the deletion has the line. Any other gets it with the server's next tree. */
function restoreAt(table: NodeTable, path: Path): void {
  const parentId = nodeAt(table.all, path.slice(0, -1))?.id;
  const line = table.all.findLast(
    (node) => node.deleted && node.parentId === parentId && uciOf(node) === path.at(-1),
  );
  if (line) table.restore(line.id);
}

function toggleNag(table: NodeTable, node: GameNode, nag: number): void {
  const nags = toggled(node.nags, nag, moverOf(node));
  table.annotate(node.id, { nags: nags.length > 0 ? nags : null });
}
