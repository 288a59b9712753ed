import type { Slice, Subscriber, Views } from './model/contract';

interface Subscription {
  readonly slice: Slice;
  readonly subscriber: Subscriber<never>;
}

/**
 * Delivers views to subscribers. If a subscriber changes the game, the new view is queued until the
 * current one has reached everyone, so that all see the same views in the same order.
 */
export class Publisher {
  private readonly subscriptions = new Set<Subscription>();
  private readonly queue: (readonly [Subscription, view: unknown])[] = [];
  private delivering = false;

  constructor(private readonly views: { readonly [S in Slice]: () => Views[S] }) {}

  subscribe<S extends Slice>(slice: S, subscriber: Subscriber<S>): () => void {
    if (!Object.hasOwn(this.views, slice)) throw new RangeError(`There is no slice “${slice}”`);
    const subscription = { slice, subscriber };
    this.subscriptions.add(subscription);
    const wasDelivering = this.delivering;
    this.delivering = true;
    this.deliver(subscription, this.views[slice]());
    this.delivering = wasDelivering;
    this.drain();
    return () => void this.subscriptions.delete(subscription);
  }

  publish(...slices: Slice[]): void {
    for (const slice of slices) {
      const subscribers = [...this.subscriptions].filter((each) => each.slice === slice);
      const view = subscribers.length > 0 ? this.views[slice]() : null;
      this.queue.push(...subscribers.map((subscription) => [subscription, view] as const));
    }
    this.drain();
  }

  private drain(): void {
    if (this.delivering) return;
    this.delivering = true;
    for (const [subscription, view] of this.queue) this.deliver(subscription, view);
    this.queue.length = 0;
    this.delivering = false;
  }

  private deliver(subscription: Subscription, view: unknown): void {
    if (!this.subscriptions.has(subscription)) return;
    try {
      subscription.subscriber(view as never);
    } catch (error) {
      console.error(`A subscriber to “${subscription.slice}” threw`, error);
    }
  }
}
