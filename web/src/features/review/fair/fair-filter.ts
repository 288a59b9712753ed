import { squareAt, squaresOf, type Square } from '../../../core/chess/square';
import type { FairPly } from '../../../core/protocol/review';
import type { SceneFilter } from '../../../widgets/viewer/scene';
import type { Viewpoint } from '../model/position-calls';
import type { FairReview } from './fair-review';

/** Lower chances are not drawn, because they would clutter the whole board. */
const MIN_PERCENT_SHOWN = 5;

/** Replaces the ordinary engine's marks with the fair review's heat map and better move. */
export function fairFilter(
  fair: FairReview,
  viewpoint: Viewpoint,
  baseFilter: SceneFilter,
): SceneFilter {
  return (whole, node) => {
    const scene = baseFilter(whole, node);
    if (!fair.isShown || !fair.model.wasPlayed(node)) return scene;
    const strokes = scene.strokes.filter(({ brush }) => brush !== 'best');
    const plain = { ...scene, strokes, badge: undefined };
    const judged = fair.at(node.ply);
    if (!judged || (viewpoint !== 'whole' && viewpoint !== judged.by)) return plain;

    const better = squaresOf(betterMove(judged));
    return {
      ...plain,
      strokes: better ? [{ brush: 'best', ...better }, ...strokes] : strokes,
      clues: { ...scene.clues, heat: heatMap(judged.heat) },
    };
  };
}

/** Returns a better move in UCI, or null if the move played was good enough. */
export function betterMove({ verdict, best, move }: FairPly): string | null {
  return verdict === 'sound' || best === move ? null : best;
}

/** Maps percentages, given in the order a1, b1 … h8, to their squares. */
export function heatMap(percentages: readonly number[]): Map<Square, number> {
  return new Map(
    percentages.flatMap((percent, index) => {
      const square = squareAt(index % 8, Math.floor(index / 8));
      return square && percent >= MIN_PERCENT_SHOWN ? [[square, percent]] : [];
    }),
  );
}
