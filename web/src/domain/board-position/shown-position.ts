import type { Position } from '../../core/protocol/machine';
import { Observable } from '../../platform/state/observable';

/** The position that the review or puzzle page is showing, for a self-moving board to mirror. */
class ShownPosition extends Observable {
  line: Position | null = null;

  set(line: Position | null): void {
    if (JSON.stringify(line) === JSON.stringify(this.line)) return;
    this.line = line;
    this.notify();
  }
}

export const shownPosition = new ShownPosition();
