import { parsePlacement, piecesOf, writePlacement } from '../../../core/chess/placement';
import { cluesFrom } from '../../../domain/moderator/clues';
import { moverOf } from '../../../domain/tree/model/lines';
import type { Lens } from '../../../widgets/viewer/scene';
import type { Study } from '../model/review-model';
import { attemptsIn, witnessed, type Sight } from '../model/position-calls';

/** Draws the failed attempts, and hides what a player could not see. Nobody saw a variation. */
export function lensFor(study: Study, sight: Sight): Lens {
  return (scene, node) => {
    if (!study.wasPlayed(node)) return scene;
    const moment = witnessed(study.moments[node.ply], sight);
    const calls = moment.map(({ said }) => said);
    const clues = cluesFrom(calls, scene.diagram.board, sight === 'whole' ? null : sight);
    const attempts = attemptsIn(moment).flatMap(({ from, to }, index) =>
      from ? { brush: 'attempt', from, to, label: `${index + 1}` } : [],
    );
    if (sight === 'whole') return { ...scene, clues, strokes: [...scene.strokes, ...attempts] };

    const { board, lastMove, inCheck } = scene.diagram;
    const ownMove = moverOf(node) === sight;
    return {
      diagram: {
        board: writePlacement(piecesOf(parsePlacement(board), sight)),
        lastMove: ownMove ? lastMove : null,
        inCheck,
      },
      clues,
      badge: ownMove ? scene.badge : undefined,
      strokes: [...scene.strokes.filter(({ brush }) => brush !== 'best'), ...attempts],
    };
  };
}
