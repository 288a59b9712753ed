import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import '../../widgets/practice/retry';

/** One of a review's moments, to try again before its answer shows. */
@customElement('hb-retry-page')
export class RetryPage extends LightElement {
  @property() gameId = '';
  @property({ type: Number }) ply = 1;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Try it again'));
  }

  protected override render(): TemplateResult {
    const side = new URLSearchParams(location.search).get('as') === 'b' ? 'b' : 'w';
    const onward = { href: `/review/${this.gameId}?as=${side}`, label: msg('All moments') };
    return html`<hb-retry .gameId=${this.gameId} .ply=${this.ply} .onward=${onward}></hb-retry>`;
  }
}
