// The cursor's place as a query: `ply` counts played moves, and `line` has a variation from there.

import { childrenOf, pathTo } from '../../../domain/tree/model/lines';
import { uciOf } from '../../../domain/tree/model/moves';
import type { ReviewModel } from './review-model';

const MAX_LINE_PLIES = 200;

/** Returns the query with its "?", or nothing at the start of the game. */
export function queryOfPlace({ game, playedPly }: ReviewModel): string {
  const tried = pathTo(game.getNodes(), game.getCurrentNodeId()).slice(playedPly + 1);
  const line = tried.slice(0, MAX_LINE_PLIES).map(uciOf).join('-');
  if (line) return `?ply=${playedPly}&line=${line}`;
  return playedPly > 0 ? `?ply=${playedPly}` : '';
}

/** Follows the line only as far as the reviewer's notes have it, so that a link edits nothing. */
export function goToPlace(model: ReviewModel, query: string): void {
  const place = new URLSearchParams(query);
  model.goToPly(Number(place.get('ply')));
  for (const move of place.get('line')?.split('-') ?? []) {
    const next = childrenOf(model.game.getNodes(), model.node).find(
      (child) => uciOf(child) === move && !model.wasPlayed(child),
    );
    if (!next) return;
    model.game.goToMove(next.id);
  }
}
