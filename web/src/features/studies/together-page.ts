import { msg } from '@lit/localize';
import type { TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../platform/net/http';
import { createStudy } from '../../platform/net/studies';
import { router } from '../../platform/router/router';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';

/** Leads on to a game's study. It is a page, so that the game's own needs only a link. */
@customElement('hb-together-page')
export class TogetherPage extends LightElement {
  @property() gameId = '';
  @state() private problem = '';

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Study'));
    void this.open();
  }

  protected override render(): TemplateResult {
    const retry = retryButton(() => void this.open());
    return this.problem
      ? message(msg('The study did not load'), this.problem, retry)
      : message(msg('Setting out the pieces…'), msg('The study appears in a moment.'));
  }

  private async open(): Promise<void> {
    const { path } = router;
    this.problem = '';
    try {
      const address = await createStudy({ game: this.gameId });
      if (router.path === path) router.replace(address);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }
}
