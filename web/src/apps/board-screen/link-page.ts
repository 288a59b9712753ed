import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import '../../features/linked-boards/boards.css';
import { beginLink, endLink } from '../../platform/net/machine';
import { undo } from '../../platform/net/undo';
import type { LinkView } from '../../core/protocol/machine';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { languageField } from '../../platform/ui/language-field';
import { setTitle } from '../../platform/ui/title';
import { machine } from './machine';

const LINK = 'link';

/** The page that links this board to a player's account on a Halfboard site. */
@customElement('hb-link-page')
export class LinkPage extends LightElement {
  private readonly linking = new FormSubmission(this, (field) =>
    beginLink(field('site'), field('name')),
  );

  constructor() {
    super();
    watch(this, () => machine);
    watch(this, () => undo);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Link'));
  }

  protected override render(): TemplateResult {
    const link = machine.state?.link;
    return html`
      <div class="link-page">
        <header>
          <h1>${msg('Play people on this board')}</h1>
          <p>
            ${msg('Linked to you on a Halfboard site, it plays your games there and uploads its own. Games against the bots need no link.')}
          </p>
        </header>
        ${link ? this.step(link) : nothing}
        <section class="card">${languageField()}</section>
      </div>
    `;
  }

  private step(link: LinkView): TemplateResult {
    if (link.state === 'unlinked') return this.form(link);
    const end = () => machine.enqueue(endLink);
    if (link.state === 'waiting') {
      const address = `${link.site ?? ''}/boards`;
      return html`<section class="card">
        <p>${msg(html`On your phone or computer, open <b>${address}</b> and enter:`)}</p>
        <output class="link-code" aria-label=${msg('Link code')}>${link.code}</output>
        <p class="muted">${msg('The code lasts ten minutes. This page moves on by itself.')}</p>
        <button class="button" @click=${end}>${msg('Cancel')}</button>
      </section>`;
    }
    const unlink = () => undo.postpone(msg('The board is unlinked.'), LINK, endLink);
    const waiting = link.pendingUploads;
    const toUpload = plural(waiting, {
      one: msg(str`Still to upload: ${formatNumber(waiting)} game.`),
      other: msg(str`Still to upload: ${formatNumber(waiting)} games.`),
    });
    return html`<section class="card">
      <h2>${link.player ? msg(str`Linked to ${link.player}`) : msg('Linked')}</h2>
      <p class="muted">
        ${link.state === 'online' ? msg(str`${link.site} answers.`) : msg(str`${link.site} does not answer just now.`)}
        ${waiting ? toUpload : msg('Nothing waits to be uploaded.')}
      </p>
      ${link.keptForOthers ? keptForOthers(link.keptForOthers) : nothing}
      <a class="button primary" href="/">${msg('Play')}</a>
      <button class="button" aria-disabled=${undo.isRemoving(LINK)} @click=${unlink}>
        ${msg('Unlink')}
      </button>
    </section>`;
  }

  private form({ site }: LinkView): TemplateResult {
    const { submit, busy, problem } = this.linking;
    return html`
      <form class="card" @submit=${submit}>
        <label class="field">
          <span class="small-heading">${msg("The site's address")}</span>
          <input
            class="input"
            name="site"
            value=${site ?? ''}
            placeholder="https://chess.example.org"
            required
            inputmode="url"
            autocapitalize="off"
            spellcheck="false"
          />
        </label>
        <label class="field">
          <span class="small-heading">${msg('A name for this board')}</span>
          <input
            class="input"
            name="name"
            placeholder=${msg('Board')}
            maxlength="40"
            autocomplete="off"
          />
        </label>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        <button class="button primary" aria-disabled=${busy}>${msg('Get a code')}</button>
      </form>
    `;
  }
}

function keptForOthers(games: number): TemplateResult {
  const text = plural(games, {
    one: msg(
      str`Kept until the player who was linked at the time links again: ${formatNumber(games)} game.`,
    ),
    other: msg(
      str`Kept until the player who was linked at the time links again: ${formatNumber(games)} games.`,
    ),
  });
  return html`<p class="muted">${text}</p>`;
}
