import { squareAt, type Square } from '../../../core/chess/square';
import { planStrokes } from '../../../widgets/practice/advice';
import type { SceneFilter } from '../../../widgets/viewer/scene';
import type { Coaching } from './coaching';
import { withPhantoms } from './phantoms';

/** Lower chances are not drawn, because they would clutter the whole board. */
const MIN_PERCENT_SHOWN = 10;

/** Adds what the mover could expect and the better plan, or else the reviewer's own phantoms. */
export function coachFilter(coaching: Coaching, baseFilter: SceneFilter): SceneFilter {
  const { model, showsPhantoms } = coaching;
  return (whole, node) => {
    const scene = baseFilter(whole, node);
    if (!model.wasPlayed(node)) return scene;
    if (showsPhantoms) return withPhantoms(coaching, scene, node);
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
