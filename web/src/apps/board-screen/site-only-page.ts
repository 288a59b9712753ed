import { msg, str } from '@lit/localize';
import type { TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, NEW_GAME_LINK } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { machine } from './machine';

/** Stands in for a page that shared parts link to, but that only a site can serve. */
@customElement('hb-site-only-page')
export class SiteOnlyPage extends LightElement {
  constructor() {
    super();
    watch(this, () => machine);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('On the site'));
  }

  protected override render(): TemplateResult {
    const site = machine.state?.link.site;
    const advice = site
      ? msg(
          str`Open ${site + router.path} on your phone or computer. Games that you join there appear on a linked board.`,
        )
      : msg(
          'Open a Halfboard site on your phone or computer. Games that you join there appear on a linked board.',
        );
    return message(msg('That page is on the site'), advice, NEW_GAME_LINK);
  }
}
