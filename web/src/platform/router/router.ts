import { Observable } from '../state/observable';
import { HistoryEntry } from './history-entry';
import { withoutPunctuation } from './punctuation';

/** Tracks the URL, and makes links between the client's pages work without a reload. */
class Router extends Observable {
  /** Where a page notes its place, for a reload or Back. Rewriting it notifies nobody. */
  readonly entry = new HistoryEntry();

  constructor() {
    super();
    const meant = withoutPunctuation(location.href);
    if (meant !== location.href) history.replaceState(history.state, '', meant);
    window.addEventListener('popstate', () => {
      this.entry.discard();
      this.notify();
    });
    document.addEventListener('click', (click) => this.follow(click));
  }

  get path(): string {
    return location.pathname;
  }

  /** `address` is a path, with or without a query. */
  go(address: string): void {
    this.entry.flush();
    if (address !== this.path + location.search) history.pushState(null, '', address);
    window.scrollTo(0, 0);
    this.notify();
  }

  /** Like `go`, but Back skips the current page. */
  replace(address: string): void {
    this.entry.discard();
    history.replaceState(null, '', address);
    this.notify();
  }

  private follow(click: MouseEvent): void {
    const link = (click.target as Element).closest('a');
    if (link?.origin !== location.origin || link.hasAttribute('download') || link.hash) return;
    if (link.target) return;
    if (click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    this.go(link.pathname + link.search);
  }
}

export const router = new Router();
