import type { GameNode } from '../../../domain/tree/model/contract';
import { moverOf, movetext, type Nodes, type MovetextItem } from '../../../domain/tree/model/lines';

/** A line of the move list. A variation holds its own variations, in brackets. */
export type MoveListRow =
  | { readonly kind: 'moves'; readonly nodes: GameNode[] }
  | { readonly kind: 'comment'; readonly text: string }
  | { readonly kind: 'variation'; readonly steps: MovetextItem[] };

export interface MoveListOptions {
  readonly columns: number;
  readonly commentsHidden: boolean;
}

/**
 * Lays out the move list. Black's move joins White's row unless a comment or variation is between.
 */
export function scoreSheet(
  nodes: Nodes,
  { columns, commentsHidden }: MoveListOptions,
): MoveListRow[] {
  const rows: MoveListRow[] = [];
  const comment = (text: string | null | undefined) => {
    if (text && !commentsHidden) rows.push({ kind: 'comment', text });
  };

  comment(nodes[0]?.comment);
  for (const step of movetext(nodes)) {
    if (step.kind === 'move' && step.depth === 0) {
      comment(step.node.commentBefore);
      const row = rows.at(-1);
      const sharesRow = columns === 2 && moverOf(step.node) === 'b' && row?.kind === 'moves';
      if (sharesRow) row.nodes.push(step.node);
      else rows.push({ kind: 'moves', nodes: [step.node] });
      comment(step.node.comment);
    } else if (step.kind === 'move' || step.depth > 1) {
      const row = rows.at(-1);
      if (row?.kind === 'variation') row.steps.push(step);
    } else if (step.kind === 'open') {
      rows.push({ kind: 'variation', steps: [] });
    }
  }
  return rows;
}
