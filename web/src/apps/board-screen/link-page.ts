import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../../features/linked-boards/boards.css';
import { beginLink, endLink } from '../../platform/net/machine';
import type { LinkView } from '../../core/protocol/machine';
import { watch } from '../../platform/state/watch';
import { count } from '../../platform/ui/count';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { machine } from './machine';

/** The page that links this board to a player's account on a Halfboard site. */
@customElement('hb-link-page')
export class LinkPage extends LightElement {
  private readonly linking = new FormSubmission(this, (field) =>
    beginLink(field('site'), field('name')),
  );

  constructor() {
    super();
    watch(this, () => machine);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Link');
  }

  protected override render(): TemplateResult {
    const link = machine.state?.link;
    return html`
      <div class="link-page">
        <header>
          <h1>Play people on this board</h1>
          <p>
            Linked to you on a Halfboard site, it plays your games there and uploads its own. Games
            against the bots need no link.
          </p>
        </header>
        ${link ? this.step(link) : nothing}
      </div>
    `;
  }

  private step(link: LinkView): TemplateResult {
    if (link.state === 'unlinked') return this.form(link);
    const end = () => machine.enqueue(endLink);
    if (link.state === 'waiting') {
      return html`<section class="card">
        <p>On your phone or computer, open <b>${link.site}/boards</b> and enter:</p>
        <output class="link-code" aria-label="Link code">${link.code}</output>
        <p class="muted">The code lasts ten minutes. This page moves on by itself.</p>
        <button class="button" @click=${end}>Cancel</button>
      </section>`;
    }
    const waiting = link.pendingUploads;
    return html`<section class="card">
      <h2>Linked${link.player && ` to ${link.player}`}</h2>
      <p class="muted">
        ${link.site} ${link.state === 'online' ? 'answers.' : 'does not answer just now.'}
        ${waiting ? `Still to upload: ${count(waiting, 'game')}.` : 'Nothing waits to be uploaded.'}
      </p>
      ${link.keptForOthers ? keptForOthers(link.keptForOthers) : nothing}
      <a class="button primary" href="/">Play</a>
      <button class="button" @click=${end}>Unlink</button>
    </section>`;
  }

  private form({ site }: LinkView): TemplateResult {
    const { submit, busy, problem } = this.linking;
    return html`
      <form class="card" @submit=${submit}>
        <label class="field">
          <span class="small-heading">The site's address</span>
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
          <span class="small-heading">A name for this board</span>
          <input class="input" name="name" placeholder="Board" maxlength="40" autocomplete="off" />
        </label>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        <button class="button primary" aria-disabled=${busy}>Get a code</button>
      </form>
    `;
  }
}

function keptForOthers(games: number): TemplateResult {
  return html`<p class="muted">
    Kept until the player who was linked at the time links again: ${count(games, 'game')}.
  </p>`;
}
