import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatNumber } from '../../../core/language/format';
import { plural } from '../../../core/language/plural';
import { undo } from '../../../platform/net/undo';
import { ListPlace } from '../../../platform/router/list-place';
import type { StoredList } from '../../../platform/storage/stored-list';
import { LightElement } from '../../../platform/ui/element';
import { firstAttempts } from '../model/queue';
import { PuzzleSource } from '../storage/puzzle-source';
import { attempts, loadedPuzzles } from '../storage/stored-puzzles';
import { storageWarning } from '../storage/warning';
import './loader';
import { attemptRow, puzzleRow } from './rows';
import '../../../widgets/game-list/list-page.css';
import './puzzle-lists.css';

const FIRST_ROWS = { own: 3, loaded: 3, history: 10 };
const MORE_ROWS = 20;

type ListName = keyof typeof FIRST_ROWS;

/** The lists of untried puzzles and of past attempts. It works without the server. */
@customElement('hb-puzzle-lists')
export class PuzzleLists extends LightElement {
  private readonly source = new PuzzleSource(this);
  private readonly place = new ListPlace(this, () => !this.source.own.loading);

  protected override render(): TemplateResult {
    return html`${this.summaryCard()} ${this.own()} ${this.loaded()} ${this.history()}`;
  }

  private summaryCard(): TemplateResult {
    const { untriedOwn, untriedLoaded } = this.source;
    const next = untriedOwn[0] ?? untriedLoaded[0];
    const waiting = untriedOwn.length + untriedLoaded.length;
    const heading = plural(waiting, {
      one: msg(str`${formatNumber(waiting)} puzzle to try`),
      other: msg(str`${formatNumber(waiting)} puzzles to try`),
    });
    const items = firstAttempts(attempts().items);
    const solved = items.filter((attempt) => attempt.solved).length;
    const score = msg(str`You have solved ${solved} of ${items.length}.`);
    const advice = next ? msg('Find the best move.') : msg('Import a game, or load a puzzle file.');
    return html`
      <section class="puzzle-summary card">
        <div>
          <h2>${next ? heading : msg('No puzzles waiting')}</h2>
          <p>${items.length > 0 ? score : nothing} ${advice}</p>
        </div>
        ${next ? html`<a class="button primary" href="/puzzles/${next.id}">${msg('Start solving')}</a>` : html`<a class="button" href="/import">${msg('Import games')}</a>`}
      </section>
    `;
  }

  private own(): TemplateResult {
    const { own, untriedOwn } = this.source;
    const status = own.loading
      ? msg('Looking through your games…')
      : own.problem ||
        msg('None waiting. Missed wins come here, and bad moves from games with hidden pieces.');
    return html`
      <section aria-label=${msg('From your games')}>
        <header>
          <h2 class="small-heading">${msg('From your games')}</h2>
          <button class="link-button" @click=${own.load}>${msg('Check again')}</button>
        </header>
        ${this.list('own', untriedOwn, puzzleRow)}
        ${untriedOwn.length === 0 || own.problem ? html`<p class="muted">${status}</p>` : nothing}
      </section>
    `;
  }

  private loaded(): TemplateResult {
    const held = loadedPuzzles.items.length;
    const label = plural(held, {
      one: msg(str`Remove ${formatNumber(held)} puzzle`),
      other: msg(str`Remove ${formatNumber(held)} puzzles`),
    });
    const clear = () =>
      clearList(loadedPuzzles, ({ id }) => id, msg('The loaded puzzles are removed.'));
    return html`
      <section aria-label=${msg('From files')}>
        <header>
          <h2 class="small-heading">${msg('From files')}</h2>
          ${held > 0 ? html`<button class="link-button" @click=${clear}>${label}</button>` : nothing}
        </header>
        ${storageWarning(loadedPuzzles, 'loaded')}
        ${this.list('loaded', this.source.untriedLoaded, puzzleRow)}
        <hb-puzzle-loader></hb-puzzle-loader>
      </section>
    `;
  }

  private history(): TemplateResult {
    const { items } = attempts();
    const clear = () =>
      clearList(attempts(), ({ puzzle }) => puzzle.id, msg('The history is cleared.'));
    return html`
      <section aria-label=${msg('History')}>
        <header>
          <h2 class="small-heading">${msg('History')}</h2>
          ${items.length > 0 ? html`<button class="link-button" @click=${clear}>${msg('Clear the history')}</button>` : nothing}
        </header>
        ${storageWarning(attempts(), 'history')} ${this.list('history', items, attemptRow)}
        <p class="muted">
          ${msg('Puzzles that you solve or fail are kept here, and never leave this device.')}
        </p>
      </section>
    `;
  }

  private list<T>(list: ListName, items: readonly T[], row: (item: T) => TemplateResult): unknown {
    if (items.length === 0) return nothing;
    const shown = this.place.rowsOf(list) ?? FIRST_ROWS[list];
    const extend = () => this.place.setRows(list, shown + MORE_ROWS);
    const more = html`<li>
      <button class="list-more" @click=${extend}>${msg('Show more')}</button>
    </li>`;
    return html`<ul class="game-list card">
      ${items.slice(0, shown).map(row)} ${items.length > shown ? more : nothing}
    </ul>`;
  }
}

function clearList<T>(list: StoredList<T>, idOf: (item: T) => string, notice: string): void {
  const cleared = list.items;
  list.clear();
  undo.offer(notice, () => {
    const ids = new Set(cleared.map(idOf));
    const since = list.items.filter((item) => !ids.has(idOf(item)));
    list.clear();
    list.add([...since, ...cleared]);
  });
}
