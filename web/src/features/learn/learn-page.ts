import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { site } from '../../platform/router/site';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import { DEDUCTIONS, ENDINGS } from './drills/names';
import { SCRIPTS } from './lessons/scripts';
import '../../widgets/game-list/list-page.css';
import './learn-page.css';

type Topics = Readonly<Record<string, { readonly title: string; readonly summary: string }>>;

@customElement('hb-learn-page')
export class LearnPage extends LightElement {
  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Learn blind chess'));
  }

  protected override render(): TemplateResult {
    const progress = html`<a class="button" href="/progress">${msg('Your progress')}</a>`;
    return html`<div class="list-page learn">
      <header>
        <h1>${msg('Learn')}</h1>
        ${site.hasProgress ? progress : nothing}
      </header>
      ${section(msg('Lessons'), '/learn', SCRIPTS)}
      ${section(msg('Work it out'), '/learn/drills', DEDUCTIONS)}
      ${section(msg('Mate an unseen king'), '/learn/mate', ENDINGS)}
    </div>`;
  }
}

function section(heading: string, path: string, topics: Topics): TemplateResult {
  const links = Object.entries(topics).map(
    ([name, { title, summary }]) =>
      html`<li>
        <a class="card" href="${path}/${name}"
          ><b>${title}</b><span class="muted">${summary}</span></a
        >
      </li>`,
  );
  return html`<section aria-label=${heading}>
    <h2 class="small-heading">${heading}</h2>
    <ul>
      ${links}
    </ul>
  </section>`;
}
