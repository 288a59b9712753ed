import { router } from '../../platform/router/router';
import { goToPlace, queryOfPlace } from './model/place';
import type { ReviewModel } from './model/review-model';

export function keepPlaceInAddress(model: ReviewModel, path: string): void {
  goToPlace(model, location.search);
  const keep = () => {
    const address = path + queryOfPlace(model);
    // The review stays on the screen, and may be auto-playing, while the next page loads.
    if (router.path === path && address !== router.entry.contents.address)
      router.entry.rewrite({ address });
  };
  model.subscribe(keep);
  keep();
}
