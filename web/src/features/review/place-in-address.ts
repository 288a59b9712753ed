import { router } from '../../platform/router/router';
import { goToPlace, queryOfPlace } from './model/place';
import type { ReviewModel } from './model/review-model';

export function keepPlaceInAddress(model: ReviewModel, path: string): void {
  goToPlace(model, location.search);
  model.game.subscribe('cursor', () => {
    // The review stays on the screen, and may be auto-playing, while the next page loads.
    if (router.path === path) router.entry.rewrite({ address: path + queryOfPlace(model) });
  });
}
