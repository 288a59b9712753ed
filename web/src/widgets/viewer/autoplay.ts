import { Observable } from '../../platform/state/observable';
import type { Game } from '../../domain/tree/model/contract';

export const SECONDS_PER_MOVE = 1.2;

/** Steps along the current line until it ends, or until anyone else moves the cursor. */
export class Autoplay extends Observable {
  private timer?: ReturnType<typeof setInterval>;
  private unsubscribe?: () => void;

  constructor(private readonly game: Game) {
    super();
  }

  get playing(): boolean {
    return this.timer !== undefined;
  }

  toggle(): void {
    if (this.playing) this.stop();
    else this.start();
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.unsubscribe?.();
    this.notify();
  }

  private start(): void {
    const { game } = this;
    const next = () => game.getNodes()[game.getCurrentNodeId()]?.mainChild ?? null;
    if (next() === null) game.goToStart();
    else game.goToNext();
    if (next() === null) return;

    let expected: number | null = game.getCurrentNodeId();
    this.unsubscribe = game.subscribe('cursor', ({ node, isLeaf }) => {
      if (isLeaf || node.id !== expected) this.stop();
    });
    this.timer = setInterval(() => {
      expected = next();
      if (expected === null) this.stop();
      else game.goToNext();
    }, SECONDS_PER_MOVE * 1000);
    this.notify();
  }
}
