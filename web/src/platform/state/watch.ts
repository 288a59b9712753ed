import type { ReactiveControllerHost } from 'lit';
import type { Observable } from './observable';

/** Redraws `host` whenever the observable changes, following `source` if it is replaced. */
export function watch(host: ReactiveControllerHost, source: () => Observable | undefined): void {
  let watched: Observable | undefined;
  let unsubscribe: (() => void) | undefined;

  const follow = (next: Observable | undefined) => {
    if (next === watched) return;
    unsubscribe?.();
    watched = next;
    unsubscribe = next?.subscribe(() => host.requestUpdate());
  };

  host.addController({
    hostConnected: () => host.requestUpdate(),
    hostUpdate: () => follow(source()),
    hostDisconnected: () => follow(undefined),
  });
}
