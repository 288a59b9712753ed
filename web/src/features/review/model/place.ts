// The reviewer's place as a query: `ply` counts played moves, `line` has a variation from there,
// `as` is the side whose view is shown, and `by=engine` takes the coach's verdicts away.

import { hidesPieces } from '../../../domain/game/modes';
import { childrenOf, pathTo } from '../../../domain/tree/model/lines';
import { uciOf } from '../../../domain/tree/model/moves';
import type { ReviewModel } from './review-model';

const MAX_LINE_PLIES = 200;

/** Returns the query with its "?", or nothing at the start of the game. */
export function queryOfPlace(model: ReviewModel): string {
  const { game, playedPly, viewpoint, judge, record } = model;
  const tried = pathTo(game.getNodes(), game.getCurrentNodeId()).slice(playedPly + 1);
  const line = tried.slice(0, MAX_LINE_PLIES).map(uciOf).join('-');
  const place = new URLSearchParams();
  if (line || playedPly > 0) place.set('ply', String(playedPly));
  if (line) place.set('line', line);
  if (viewpoint !== 'whole') place.set('as', viewpoint);
  if (judge === 'engine' && hidesPieces(record)) place.set('by', judge);
  return place.toString() && `?${place.toString()}`;
}

/** Follows the line only as far as the reviewer's notes have it, so that a link edits nothing. */
export function goToPlace(model: ReviewModel, query: string): void {
  const place = new URLSearchParams(query);
  const side = place.get('as');
  if ((side === 'w' || side === 'b') && hidesPieces(model.record)) model.seeAs(side);
  if (place.get('by') === 'engine') model.judgeBy('engine');
  model.goToPly(Number(place.get('ply')));
  for (const move of place.get('line')?.split('-') ?? []) {
    const next = childrenOf(model.game.getNodes(), model.node).find(
      (child) => uciOf(child) === move && !model.wasPlayed(child),
    );
    if (!next) return;
    model.game.goToMove(next.id);
  }
}
