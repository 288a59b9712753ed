// Not every browser counts the taps of a double tap, so one this soon and this near is one too.
const REPEAT_MS = 400;
const REPEAT_PIXELS = 24;

/** Follows the page's clicks, to know how and where the latest act was asked for. */
export class Presses {
  private last?: MouseEvent;
  private notToRepeat?: MouseEvent;
  /** What was last pressed outside the bar, and then its ancestors. */
  private origin: readonly EventTarget[] = [];

  constructor(
    private readonly bar: Element,
    signal: AbortSignal,
  ) {
    window.addEventListener('click', (click) => this.note(click), { capture: true, signal });
  }

  /** Also true for most screen readers. */
  get wasByKeyboard(): boolean {
    return this.last?.detail === 0;
  }

  /** Drops the rest of a double click, which would hit whatever has moved under the pointer. */
  ignoreRepeat(): void {
    this.notToRepeat = this.last;
  }

  /** Focuses the control that was pressed or, if it has gone, the nearest thing around it. */
  focusOrigin(): void {
    const nearest = this.origin.find(
      (each): each is HTMLElement => each instanceof HTMLElement && each.isConnected,
    );
    if (!nearest) return;
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }

  private note(click: MouseEvent): void {
    if (this.notToRepeat && repeats(click, this.notToRepeat)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      return;
    }
    this.notToRepeat = undefined;
    this.last = click;
    const path = click.composedPath();
    if (!path.includes(this.bar)) this.origin = path;
  }
}

function repeats(click: MouseEvent, first: MouseEvent): boolean {
  if (click.detail !== 1) return click.detail > 1;
  const distance = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY);
  return click.timeStamp - first.timeStamp < REPEAT_MS && distance < REPEAT_PIXELS;
}
