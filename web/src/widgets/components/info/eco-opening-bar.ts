import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { fetchBook, type OpeningBook } from '../../../platform/net/openings';
import type { Callbacks } from '../../../domain/tree/model/contract';
import { pathTo } from '../../../domain/tree/model/lines';
import { GameElement } from '../base/game-element';
import './eco-opening-bar.css';

/** Shows the opening: the last book position on the way to the cursor, or else the PGN tags. */
@customElement('hb-eco-opening-bar')
export class EcoOpeningBar extends GameElement {
  /** A book, or the address of one. */
  @property() book: OpeningBook | string | null = null;
  @state() private fetched: OpeningBook | null = null;

  protected override handlers(): Callbacks {
    return { onCursor: this.redraw, onHeader: this.redraw };
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { book } = this;
    if (!changed.has('book')) return;
    this.fetched = null;
    if (typeof book !== 'string') return;
    void fetchBook(book).then((fetched) => {
      if (this.book === book) this.fetched = fetched;
    });
  }

  protected override render(): unknown {
    const [eco, name] = this.fromBook() ?? this.fromTags();
    if (!eco && !name) return nothing;
    return html`${eco ? html`<b>${eco}</b>` : nothing} <span title=${name}>${name}</span>`;
  }

  private fromBook(): readonly [string, string] | undefined {
    const openings = (typeof this.book === 'string' ? this.fetched : this.book)?.openings;
    if (!openings || !this.game) return undefined;
    for (const { fen } of pathTo(this.game.getNodes(), this.game.getCurrentNodeId()).reverse()) {
      const opening = openings[fen.split(' ', 3).join(' ')];
      if (opening) return opening;
    }
    return undefined;
  }

  private fromTags(): readonly [string, string] {
    const { eco, opening, variation } = this.game?.getRecord() ?? {};
    const known = (...tags: (string | undefined)[]) =>
      tags.filter((tag) => tag && tag !== '?').join(': ');
    return [known(eco), known(opening, variation)];
  }
}
