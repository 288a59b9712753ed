import type { Callbacks, Game } from './model/contract';
import { subscribeAll } from './game';

interface Lifecycle {
  hostConnected(): void;
  hostDisconnected(): void;
}

/** Any element. One that offers `addController`, as Lit's do, says when it comes and goes. */
export interface Bindable {
  readonly isConnected: boolean;
  addController?(controller: Lifecycle): void;
  removeController?(controller: Lifecycle): void;
}

const releases = new WeakMap<Bindable, () => void>();

/**
 * Subscribes `handlers` for as long as the element is on the page, in place of its last binding.
 * Returns the function that lets go.
 *
 * A Lit element is let go as it leaves, and bound again when it returns. Any other is let go at the
 * first view after it has left, which it does not get: bind it in its `connectedCallback`.
 */
export function bindGame(
  element: Bindable,
  game: Pick<Game, 'subscribe'> | null | undefined,
  handlers: Callbacks,
): () => void {
  releases.get(element)?.();
  let unsubscribe: (() => void) | undefined;

  const lifecycle: Lifecycle = {
    hostConnected() {
      if (game) unsubscribe ??= subscribeAll(game, guarded);
    },
    hostDisconnected() {
      unsubscribe?.();
      unsubscribe = undefined;
    },
  };
  const guarded: Callbacks = Object.fromEntries(
    Object.entries(handlers).map(([name, handler]: [string, ((view: never) => void)?]) => [
      name,
      (view: never) => (element.isConnected ? handler?.(view) : lifecycle.hostDisconnected()),
    ]),
  );
  const release = () => {
    lifecycle.hostDisconnected();
    element.removeController?.(lifecycle);
  };

  releases.set(element, release);
  element.addController?.(lifecycle);
  if (element.isConnected) lifecycle.hostConnected();
  return release;
}
