import type { ReactiveControllerHost } from 'lit';
import { listOwnPuzzles } from '../../../platform/net/games';
import { AsyncResource } from '../../../platform/net/async-resource';
import { watch } from '../../../platform/state/watch';
import { attempts, loadedPuzzles } from './stored-puzzles';
import { fromOwn, type Puzzle } from '../model/puzzle';
import { after, queueOf } from '../model/queue';

/**
 * Finds puzzles from the server and from browser storage, and redraws its host when they change.
 */
export class PuzzleSource {
  readonly own = new AsyncResource(async () => (await listOwnPuzzles()).map(fromOwn));

  constructor(host: ReactiveControllerHost) {
    for (const source of [this.own, loadedPuzzles, attempts()]) watch(host, () => source);
  }

  get untriedOwn(): Puzzle[] {
    return queueOf(this.own.value ?? [], attempts().items);
  }

  get untriedLoaded(): Puzzle[] {
    return queueOf(loadedPuzzles.items, attempts().items);
  }

  /** A puzzle that was tried is found even after its file or its game has gone. */
  find(id: string): Puzzle | undefined {
    const tried = attempts().items.map(({ puzzle }) => puzzle);
    return [...loadedPuzzles.items, ...tried, ...(this.own.value ?? [])].find((p) => p.id === id);
  }

  /** Returns the next untried puzzle, preferring one from the same source as `current`. */
  next(current: Puzzle): Puzzle | undefined {
    const queues = [this.untriedOwn, this.untriedLoaded];
    if (!current.origin) queues.reverse();
    return after(current, queues.flat());
  }
}
