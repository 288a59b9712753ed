import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { router } from './router';

/** Kept in the history's entry, and so a stored format. */
interface Place {
  readonly version: 1;
  /** How many rows each of the page's lists shows. */
  readonly rows: Readonly<Partial<Record<string, number>>>;
  readonly scrollY: number;
}

const TOP: Place = { version: 1, rows: {}, scrollY: 0 };

/**
 * Brings a page of lists back as it was left, after a reload or Back. The browser cannot restore
 * the scroll itself, because the rows arrive later.
 */
export class ListPlace implements ReactiveController {
  private readonly path = router.path;
  private isRestored = false;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly hasAllRows: () => boolean,
  ) {
    host.addController(this);
  }

  rowsOf(list: string): number | undefined {
    return this.place.rows[list];
  }

  setRows(list: string, count: number): void {
    this.keep({ rows: { ...this.place.rows, [list]: count } });
    this.host.requestUpdate();
  }

  hostConnected(): void {
    window.addEventListener('scroll', this.keepScroll);
    // A scroll is reported with the next frame, which a link can be followed before.
    window.addEventListener('click', this.keepScroll, true);
  }

  hostDisconnected(): void {
    window.removeEventListener('scroll', this.keepScroll);
    window.removeEventListener('click', this.keepScroll, true);
  }

  hostUpdated(): void {
    if (this.isRestored || !this.hasAllRows()) return;
    this.isRestored = true;
    if (this.place.scrollY > 0) window.scrollTo(0, this.place.scrollY);
  }

  private get place(): Place {
    const state = router.entry.contents.state as Partial<Place> | null;
    return state?.version === TOP.version ? { ...TOP, ...state } : TOP;
  }

  private readonly keepScroll = (): void => {
    if (this.isRestored) this.keep({ scrollY });
  };

  private keep(changes: Partial<Place>): void {
    // A page stays on the screen while the next one loads, when the entry is no longer its own.
    if (router.path === this.path) router.entry.rewrite({ state: { ...this.place, ...changes } });
  }
}
