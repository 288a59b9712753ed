import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { tabs } from '../../../widgets/game-list/tabs';
import { LightElement } from '../../../platform/ui/element';
import { setTitle } from '../../../platform/ui/title';
import './puzzle-lists';

@customElement('hb-puzzles-page')
export class PuzzlesPage extends LightElement {
  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Puzzles'));
  }

  protected override render(): TemplateResult {
    return html`<div class="list-page">
      ${tabs('/puzzles')}<hb-puzzle-lists></hb-puzzle-lists>
    </div>`;
  }
}
