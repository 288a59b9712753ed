import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { identity } from '../../platform/net/identity';
import { deleteMyData, exportMyData } from '../../platform/net/players';
import { download } from '../../platform/ui/download';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { passwordField, submitButton } from './fields';

@customElement('hb-my-data')
export class MyData extends LightElement {
  private readonly exporting = new FormSubmission(this, async () =>
    download('halfboard-export.json', await exportMyData()),
  );

  private readonly deleting = new FormSubmission(this, async (field) => {
    await deleteMyData(identity.username ? field('password', 'as typed') : '');
    router.go('/');
  });

  protected override render(): TemplateResult {
    return html`
      <section class="card account-card">
        <h2>${msg('Your data')}</h2>
        <form @submit=${this.exporting.submit}>
          <p class="muted">${msg('One file with all your games, notes and ratings.')}</p>
          ${submitButton(this.exporting, msg('Export my data'))}
        </form>
        <details>
          <summary>${msg('Delete my data')}</summary>
          <form @submit=${this.deleting.submit}>
            <p class="muted">
              ${msg('You resign any game in progress, and your imports, notes, studies and ratings are deleted. Your opponents keep their games, without your name. This cannot be undone.')}
            </p>
            ${identity.username ? passwordField(msg('Your password'), 'password', 'current') : nothing}
            ${submitButton(this.deleting, msg('Delete everything'), 'danger')}
          </form>
        </details>
      </section>
    `;
  }
}
