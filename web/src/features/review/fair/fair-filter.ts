import { squareAt, squaresOf, type Square } from '../../../core/chess/square';
import type { FairPly } from '../../../core/protocol/review';
import type { SceneFilter } from '../../../widgets/viewer/scene';
import type { Viewpoint } from '../model/position-calls';
import type { FairReview } from './fair-review';

/** Fainter guesses would cover the board and say nothing. */
const MIN_PERCENT_SHOWN = 5;

/** Swaps the all-seeing engine's marks for the mover's heat map and the better move. */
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

/** In UCI, unless the move played was good enough. */
export function betterMove({ verdict, best, move }: FairPly): string | null {
  return verdict === 'sound' || best === move ? null : best;
}

/** `percentages` run a1, b1 … h8. */
export function heatMap(percentages: readonly number[]): Map<Square, number> {
  return new Map(
    percentages.flatMap((percent, index) => {
      const square = squareAt(index % 8, Math.floor(index / 8));
      return square && percent >= MIN_PERCENT_SHOWN ? [[square, percent]] : [];
    }),
  );
}
