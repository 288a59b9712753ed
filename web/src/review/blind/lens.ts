import { parsePlacement, piecesOf, writePlacement } from '../../chess/placement';
import { moverOf } from '../../tree/lines';
import type { Lens } from '../../viewer/scene';
import type { Study } from '../study';
import { attemptsIn, witnessed, type Sight } from './moments';

/** Draws the failed attempts, and hides what a player could not see. Nobody saw a variation. */
export function lensFor(study: Study, sight: Sight): Lens {
  return (scene, node) => {
    if (!study.wasPlayed(node)) return scene;
    const attempts = attemptsIn(witnessed(study.moments[node.ply], sight)).flatMap(
      ({ from, to }, index) => (from ? { brush: 'attempt', from, to, label: `${index + 1}` } : []),
    );
    if (sight === 'whole') return { ...scene, strokes: [...scene.strokes, ...attempts] };

    const { board, lastMove, inCheck } = scene.diagram;
    const ownMove = moverOf(node) === sight;
    return {
      diagram: {
        board: writePlacement(piecesOf(parsePlacement(board), sight)),
        lastMove: ownMove ? lastMove : null,
        inCheck,
      },
      badge: ownMove ? scene.badge : undefined,
      strokes: [...scene.strokes.filter(({ brush }) => brush !== 'best'), ...attempts],
    };
  };
}
