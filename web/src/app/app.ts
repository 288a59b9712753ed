import { html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { LightElement } from '../ui/element';
import { iconButton } from '../ui/icons';
import { router } from './router';
import { pageAt } from './routes';
import { applyTheme, toggleTheme } from './theme';
import './app.css';

const SECTIONS = [
  { path: '/', name: 'Play' },
  { path: '/games', name: 'My games' },
];

/** The shell: a masthead over whichever page the address names. */
@customElement('hb-app')
export class App extends LightElement {
  @state() private shown?: { path: string; page: TemplateResult };
  @query('main') private main!: HTMLElement;

  override connectedCallback(): void {
    super.connectedCallback();
    applyTheme();
    const unsubscribe = router.subscribe(() => void this.show(router.path));
    this.whileConnected.addEventListener('abort', unsubscribe);
    void this.show(router.path);
  }

  protected override render(): TemplateResult {
    const links = SECTIONS.map(
      ({ path, name }) =>
        html`<a href=${path} aria-current=${path === router.path ? 'page' : 'false'}>${name}</a>`,
    );
    return html`
      <header class="masthead">
        <a class="brand" href="/"><img src="/favicon.svg" alt="" />Halfboard</a>
        <nav>${links}</nav>
        ${iconButton('theme', 'Switch between light and dark', toggleTheme)}
      </header>
      <main tabindex="-1">${keyed(this.shown?.path, this.shown?.page)}</main>
    `;
  }

  private async show(path: string): Promise<void> {
    const page = await pageAt(path);
    if (path !== router.path) return;
    // As after a full page load, the keyboard and screen readers start again from the top.
    if (this.shown) this.main.focus({ preventScroll: true });
    this.shown = { path, page };
  }
}
