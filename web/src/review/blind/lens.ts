import { parsePlacement, piecesOf, writePlacement } from '../../chess/placement';
import { cluesFrom } from '../../moderator/clues';
import { moverOf } from '../../tree/lines';
import type { Lens } from '../../viewer/scene';
import type { Study } from '../study';
import { attemptsIn, witnessed, type Sight } from './moments';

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
