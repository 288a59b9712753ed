import type { Clues } from '../board/squares';
import type { Diagram } from '../chess/diagram';
import { isSquare } from '../chess/square';
import { replay } from '../chess/replay';
import type { GameNode } from '../tree/contract';
import { strokesOf, type Badge, type Stroke } from './overlay';

/** All that the board shows of one node. */
export interface Scene {
  readonly diagram: Diagram;
  readonly strokes: readonly Stroke[];
  readonly badge?: Badge;
  readonly clues?: Clues;
}

/** Changes what is shown of a node, as by hiding one side's pieces. */
export type Lens = (scene: Scene, node: GameNode) => Scene;

export function sceneOf({ fen, from, to, annotations }: GameNode): Scene {
  const diagram = {
    board: fen.split(' ')[0] ?? '',
    lastMove: isSquare(from) && isSquare(to) ? { from, to } : null,
    inCheck: replay(fen, [])?.diagrams[0]?.inCheck ?? null,
  };
  return { diagram, strokes: strokesOf(annotations) };
}
