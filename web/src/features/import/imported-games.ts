import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import { finishedRow } from '../../widgets/game-list/finished-row';
import { describeImport } from '../../platform/net/imports';
import type { GameSummary } from '../../core/protocol/resources';
import { LightElement } from '../../platform/ui/element';

const SHOWN = 10;

/** Lists the first few imported games, with a link to the rest. */
@customElement('hb-imported-games')
export class ImportedGames extends LightElement {
  @property({ attribute: false, hasChanged: (ids, old) => String(ids) !== String(old) })
  ids: readonly string[] = [];

  @state() private games: readonly GameSummary[] = [];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('ids')) void this.describe();
  }

  protected override render(): unknown {
    if (this.ids.length === 0) return nothing;
    const total = this.ids.length;
    const heading = plural(total, {
      one: msg(str`${formatNumber(total)} game to review`),
      other: msg(str`${formatNumber(total)} games to review`),
    });
    const rows = this.games.map((game) => finishedRow(game));
    return html`
      <h2 class="small-heading">${heading}</h2>
      ${
        rows.length > 0
          ? html`<ul class="game-list card">
              ${rows}
            </ul>`
          : nothing
      }
      <a class="button more" href="/games?source=import">${msg('All imported games')}</a>
    `;
  }

  private async describe(): Promise<void> {
    const asked = String(this.ids);
    this.games = [];
    // Ignore failures: such a game can still be found through the link to all imported games.
    const answers = await Promise.allSettled(this.ids.slice(0, SHOWN).map(describeImport));
    if (asked !== String(this.ids)) return;
    this.games = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  }
}
