import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatDay } from '../../platform/ui/dates';
import { issueToken, listTokens, revokeToken } from '../../platform/net/players';
import { AsyncResource } from '../../platform/net/async-resource';
import type { ApiToken } from '../../core/protocol/players';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { submitButton } from './fields';

@customElement('hb-api-tokens')
export class ApiTokens extends LightElement {
  @state() private newToken = '';
  private readonly tokens = new AsyncResource(listTokens);

  private readonly issuing = new FormSubmission(this, async (field) => {
    this.newToken = await issueToken(field('name'));
    await this.tokens.load();
  });

  private readonly revoking = new FormSubmission(this, async (field) => {
    await revokeToken(field('id'));
    this.newToken = '';
    await this.tokens.load();
  });

  constructor() {
    super();
    watch(this, () => this.tokens);
  }

  protected override render(): TemplateResult {
    const problem = this.tokens.problem || this.revoking.problem;
    return html`
      <section class="card account-card">
        <h2>${msg('API tokens')}</h2>
        <p class="muted">
          ${msg('A token lets a program play as you. It cannot change your account.')}
        </p>
        ${this.tokens.value?.map((token) => this.row(token))}
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        ${this.newToken ? this.newTokenField() : nothing}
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
    return html`
      <form class="account-row" @submit=${this.revoking.submit}>
        <input type="hidden" name="id" value=${id} />
        <b class="one-line">${name}</b>
        <span class="muted">${formatDay(createdAt)}</span>
        <button class="button" aria-label=${msg(str`Revoke ${name}`)}>${msg('Revoke')}</button>
      </form>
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
