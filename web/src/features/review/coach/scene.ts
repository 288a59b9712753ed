import type { Placement } from '../../../core/chess/placement';
import { parsePlacement } from '../../../core/chess/placement';
import { squareAt, type Square } from '../../../core/chess/square';
import type { GameNode } from '../../../domain/tree/model/contract';
import { planStrokes } from '../../../widgets/practice/advice';
import type { SceneFilter } from '../../../widgets/viewer/scene';
import type { Coaching } from './coaching';

/** Lower chances are not drawn, because they would clutter the whole board. */
const MIN_PERCENT_SHOWN = 10;

/** Adds what the mover could expect and the better plan, or else the reviewer's own phantoms. */
export function coachFilter(coaching: Coaching, baseFilter: SceneFilter): SceneFilter {
  const { model, showsPhantoms } = coaching;
  return (whole, node) => {
    const scene = baseFilter(whole, node);
    if (!model.wasPlayed(node)) return scene;
    if (showsPhantoms) {
      const { phantoms, right } = phantomsAt(coaching, node);
      const rings = [...phantoms.keys()].map((from) => ({
        brush: right.includes(from) ? 'G' : 'R',
        from,
      }));
      return { ...scene, phantoms, strokes: [...scene.strokes, ...rings] };
    }
    const judged = coaching.plies.get(node.ply);
    if (!judged || (model.viewpoint !== 'whole' && model.viewpoint !== judged.by)) return scene;
    const plan = judged.verdict === 'sound' ? [] : planStrokes(judged.plan);
    return {
      ...scene,
      strokes: [...plan, ...scene.strokes],
      clues: { ...scene.clues, heat: heatMap(judged.heat, scene.diagram.visible) },
    };
  };
}

/** The reviewer's phantoms in a position, and the squares on which they had the right piece. */
export function phantomsAt(
  { phantoms: history, model }: Coaching,
  { ply, fen }: GameNode,
): { phantoms: Placement; right: Square[] } {
  const [board = ''] = fen.split(' ');
  const [truth, phantoms] = [parsePlacement(board), history.at(ply, board, model.you ?? 'w')];
  const right = [...(phantoms ?? [])].filter(([at, { type }]) => truth.get(at)?.type === type);
  return { phantoms: phantoms ?? new Map(), right: right.map(([at]) => at) };
}

/** Maps percentages, given in the order a1, b1 … h8, to their squares. Those in sight need none. */
export function heatMap(
  percentages: readonly number[],
  inSight: readonly Square[] = [],
): Map<Square, number> {
  return new Map(
    percentages.flatMap((percent, index) => {
      const square = squareAt(index % 8, Math.floor(index / 8));
      const isShown = square && percent >= MIN_PERCENT_SHOWN && !inSight.includes(square);
      return isShown ? [[square, percent]] : [];
    }),
  );
}
