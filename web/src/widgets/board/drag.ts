const THRESHOLD_PX = 6;

export interface DragHandlers {
  start(): void;
  move(at: PointerEvent): void;
  /** `at` is null if the browser cancelled the drag. */
  end(at: PointerEvent | null): void;
}

/** Tracks a press as a drag. If the pointer barely moves, no handler runs and it stays a click. */
export function trackDrag(press: PointerEvent, handlers: DragHandlers): void {
  const tracking = new AbortController();
  let dragging = false;

  const on = (type: `pointer${'move' | 'up' | 'cancel'}`, react: (at: PointerEvent) => void) => {
    const listener = (event: PointerEvent) => {
      if (event.pointerId === press.pointerId) react(event);
    };
    window.addEventListener(type, listener, { signal: tracking.signal });
  };
  const finish = (at: PointerEvent | null) => {
    tracking.abort();
    if (!dragging) return;
    swallowClick();
    handlers.end(at);
  };

  on('pointermove', (at) => {
    const distance = Math.hypot(at.clientX - press.clientX, at.clientY - press.clientY);
    if (!dragging && distance > THRESHOLD_PX) {
      dragging = true;
      handlers.start();
    }
    if (dragging) handlers.move(at);
  });
  // Otherwise the browser treats a quick drag as a scroll fling, and ignores the next tap.
  const claim = (touch: TouchEvent) => {
    if (dragging && touch.cancelable) touch.preventDefault();
  };
  window.addEventListener('touchmove', claim, { passive: false, signal: tracking.signal });
  on('pointerup', finish);
  on('pointercancel', () => finish(null));
}

/** Suppresses the click that follows a short drag, because it could commit a real move. */
function swallowClick(): void {
  const guard = new AbortController();
  const options = { capture: true, signal: guard.signal };
  const swallow = (click: Event) => {
    click.stopPropagation();
    guard.abort();
  };
  window.addEventListener('click', swallow, options);
  // Most drags cause no click, so stop waiting for one as soon as the player's next action starts.
  window.addEventListener('pointerdown', () => guard.abort(), options);
  window.addEventListener('keydown', () => guard.abort(), options);
}
