import type { Callbacks, Game } from './model/contract';
import { subscribeAll } from './game';

interface Lifecycle {
  hostConnected(): void;
  hostDisconnected(): void;
}

/**
 * Any element. If it has `addController`, as Lit's do, that reports when it is added or removed.
 */
export interface Bindable {
  readonly isConnected: boolean;
  addController?(controller: Lifecycle): void;
  removeController?(controller: Lifecycle): void;
}

const releases = new WeakMap<Bindable, () => void>();

/**
 * Subscribes `handlers` for as long as the element is on the page, replacing its previous binding.
 * Returns the function that unbinds it.
 *
 * A Lit element is unsubscribed when it is removed, and subscribed again when it returns. Any other
 * element is unsubscribed at the first change after its removal and stays so: bind it in its
 * `connectedCallback`.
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
