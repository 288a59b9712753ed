import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { issueToken, listTokens, revokeToken } from '../../platform/net/players';
import { Remote } from '../../platform/net/async-resource';
import type { ApiToken } from '../../core/protocol/players';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { Submission } from '../../platform/ui/form-submission';
import { submitter } from './fields';

@customElement('hb-api-tokens')
export class ApiTokens extends LightElement {
  @state() private fresh = '';
  private readonly tokens = new Remote(listTokens);

  private readonly issuing = new Submission(this, async (field) => {
    this.fresh = await issueToken(field('name'));
    await this.tokens.load();
  });

  private readonly revoking = new Submission(this, async (field) => {
    await revokeToken(field('id'));
    this.fresh = '';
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
        <h2>API tokens</h2>
        <p class="aside">A token lets a program play as you. It cannot change your account.</p>
        ${this.tokens.value?.map((token) => this.row(token))}
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        ${this.fresh ? this.freshToken() : nothing}
        <form @submit=${this.issuing.submit}>
          <label class="field">
            <span class="eyebrow">What it is for</span>
            <input class="input" name="name" maxlength="40" placeholder="My bot" />
          </label>
          ${submitter(this.issuing, 'Make a token')}
        </form>
      </section>
    `;
  }

  private row({ id, name, createdAt }: ApiToken): TemplateResult {
    return html`
      <form class="account-row" @submit=${this.revoking.submit}>
        <input type="hidden" name="id" value=${id} />
        <b class="one-line">${name}</b>
        <span class="aside">${new Date(createdAt).toLocaleDateString()}</span>
        <button class="button" aria-label="Revoke ${name}">Revoke</button>
      </form>
    `;
  }

  private freshToken(): TemplateResult {
    const select = (focus: Event) => (focus.target as HTMLInputElement).select();
    return html`
      <label class="field">
        <span class="eyebrow">Copy it now: it is shown only once</span>
        <input class="input" readonly .value=${this.fresh} @focus=${select} />
      </label>
    `;
  }
}
