import { sightOf } from '../../../core/chess/fog';
import { parsePlacement, writePlacement } from '../../../core/chess/placement';
import { cluesFrom } from '../../../domain/moderator/clues';
import { moverOf } from '../../../domain/tree/model/lines';
import { variantOf } from '../../../domain/tree/model/variant';
import type { SceneFilter } from '../../../widgets/viewer/scene';
import type { ReviewModel } from '../model/review-model';
import { attemptsIn, callsVisibleTo, type Viewpoint } from '../model/position-calls';

/** Draws the failed tries and hides what a player could not see. Variations are shown in full. */
export function blindFilter(model: ReviewModel, viewpoint: Viewpoint): SceneFilter {
  return (scene, node) => {
    if (!model.wasPlayed(node)) return scene;
    const positionCalls = callsVisibleTo(model.callsByPosition[node.ply], viewpoint);
    const calls = positionCalls.map(({ label }) => label);
    const clues = cluesFrom(calls, scene.diagram.board, viewpoint === 'whole' ? null : viewpoint);
    const attempts = attemptsIn(positionCalls).flatMap(({ from, to }, index) =>
      from ? { brush: 'attempt', from, to, label: `${index + 1}` } : [],
    );
    if (viewpoint === 'whole') return { ...scene, clues, strokes: [...scene.strokes, ...attempts] };

    const { board, lastMove, inCheck } = scene.diagram;
    const ownMove = moverOf(node) === viewpoint;
    const visible = variantOf(model.game) === 'fog' ? sightOf(node.fen, viewpoint) : undefined;
    const seen = [...parsePlacement(board)].filter(
      ([square, { color }]) => visible?.includes(square) ?? color === viewpoint,
    );
    return {
      diagram: {
        board: writePlacement(new Map(seen)),
        visible,
        lastMove: ownMove ? lastMove : null,
        inCheck,
      },
      clues,
      badge: ownMove ? scene.badge : undefined,
      strokes: [...scene.strokes.filter(({ brush }) => brush !== 'best'), ...attempts],
    };
  };
}
