// Safari throws after 100 rewrites in 30 seconds, and Chromium then ignores navigation for a while.
// These allow 95 at most.
const AT_ONCE = 20;
const GAP_MS = 400;

interface Contents {
  readonly address: string;
  readonly state: unknown;
}

/** The current entry of the browser's history. It can be rewritten as often as a key repeats. */
export class HistoryEntry {
  private waiting: Contents | null = null;
  private timer?: ReturnType<typeof setTimeout>;
  /** When the next rewrite would be due if all of them had kept the gap. */
  private dueAt = -Infinity;

  get contents(): Contents {
    return this.waiting ?? { address: location.pathname + location.search, state: history.state };
  }

  rewrite(changes: Partial<Contents>): void {
    const isScheduled = this.waiting !== null;
    this.waiting = { ...this.contents, ...changes };
    if (isScheduled) return;
    const wait = this.dueAt - (AT_ONCE - 1) * GAP_MS - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait);
    else this.flush();
  }

  flush(): void {
    const { waiting } = this;
    this.discard();
    if (!waiting) return;
    this.dueAt = Math.max(this.dueAt, performance.now()) + GAP_MS;
    history.replaceState(waiting.state, '', waiting.address);
  }

  /** Drops a rewrite that is waiting, once its entry is no longer the current one. */
  discard(): void {
    clearTimeout(this.timer);
    this.waiting = null;
  }
}
