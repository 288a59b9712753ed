import type { Clues } from '../../core/chess/clues';
import type { Diagram } from '../../core/chess/diagram';
import type { Placement } from '../../core/chess/placement';
import { isSquare } from '../../core/chess/square';
import { replay } from '../../core/chess/replay';
import type { Variant } from '../../core/chess/variant';
import type { GameNode } from '../../domain/tree/model/contract';
import { strokesOf, type Badge, type Stroke } from './overlay';

/** All that the board shows of one node. */
export interface Scene {
  readonly diagram: Diagram;
  readonly strokes: readonly Stroke[];
  readonly badge?: Badge;
  readonly clues?: Clues;
  readonly phantoms?: Placement;
}

/** Changes what the board shows for a node, for example by hiding one side's pieces. */
export type SceneFilter = (scene: Scene, node: GameNode) => Scene;

export function sceneOf({ fen, from, to, annotations }: GameNode, variant?: Variant): Scene {
  const diagram = {
    board: fen.split(' ')[0] ?? '',
    lastMove: isSquare(from) && isSquare(to) ? { from, to } : null,
    inCheck: replay(fen, [], variant)?.diagrams[0]?.inCheck ?? null,
  };
  return { diagram, strokes: strokesOf(annotations) };
}
