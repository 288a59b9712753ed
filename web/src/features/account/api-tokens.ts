import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatDay } from '../../platform/ui/dates';
import { issueToken, listTokens, revokeToken } from '../../platform/net/players';
import { AsyncResource } from '../../platform/net/async-resource';
import { undo, watchRemovals } from '../../platform/net/undo';
import type { ApiToken } from '../../core/protocol/players';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { submitButton } from './fields';

@customElement('hb-api-tokens')
export class ApiTokens extends LightElement {
  @state() private newToken = '';
  @state() private newId = '';
  private readonly tokens = new AsyncResource(listTokens);
  private readonly isGone = watchRemovals(this);

  private readonly issuing = new FormSubmission(this, async (field) => {
    const known = this.tokens.value?.map(({ id }) => id);
    this.newToken = await issueToken(field('name'));
    await this.tokens.load();
    this.newId = this.tokens.value?.find(({ id }) => !known?.includes(id))?.id ?? '';
  });

  constructor() {
    super();
    watch(this, () => this.tokens);
  }

  protected override render(): TemplateResult {
    const { value: tokens = [], problem } = this.tokens;
    return html`
      <section class="card account-card">
        <h2>${msg('API tokens')}</h2>
        <p class="muted">
          ${msg('A token lets a program play as you. It cannot change your account.')}
        </p>
        ${tokens.filter(({ id }) => !this.isGone(id)).map((token) => this.row(token))}
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        ${this.newToken && !this.isGone(this.newId) ? this.newTokenField() : nothing}
        <form @submit=${this.issuing.submit}>
          <label class="field">
            <span class="small-heading">${msg('What it is for')}</span>
            <input class="input" name="name" maxlength="40" placeholder=${msg('My bot')} />
          </label>
          ${submitButton(this.issuing, msg('Make a token'))}
        </form>
      </section>
    `;
  }

  private row({ id, name, createdAt }: ApiToken): TemplateResult {
    const revoke = () => undo.postpone(msg(str`Revoked: ${name}`), id, () => revokeToken(id));
    return html`
      <div class="account-row">
        <b class="one-line">${name}</b>
        <span class="muted">${formatDay(createdAt)}</span>
        <button class="button" aria-label=${msg(str`Revoke ${name}`)} @click=${revoke}>
          ${msg('Revoke')}
        </button>
      </div>
    `;
  }

  private newTokenField(): TemplateResult {
    const select = (focus: Event) => (focus.target as HTMLInputElement).select();
    return html`
      <label class="field">
        <span class="small-heading">${msg('Copy it now: it is shown only once')}</span>
        <input class="input" readonly .value=${this.newToken} @focus=${select} />
      </label>
    `;
  }
}
