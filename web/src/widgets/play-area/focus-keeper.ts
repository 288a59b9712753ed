import type { ReactiveController, ReactiveElement } from 'lit';

/** Keeps the focus from falling to the body when an update removes the control that had it. */
export class FocusKeeper implements ReactiveController {
  private hadFocus = false;

  constructor(
    private readonly host: ReactiveElement,
    private readonly fallback: () => HTMLElement | null,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = this.host.contains(document.activeElement);
  }

  hostUpdated(): void {
    if (this.hadFocus) this.restore();
  }

  /** Waits a frame, by which time the host's children have updated too. */
  restore(): void {
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) this.fallback()?.focus({ preventScroll: true });
    });
  }
}
