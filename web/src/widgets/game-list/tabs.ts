import { html, type TemplateResult } from 'lit';
import { icon } from '../../platform/ui/icons';
import './tabs.css';

const TABS = { Games: '/games', Puzzles: '/puzzles' };

/** The header that switches between the Games and Puzzles pages. */
export function tabs(current: keyof typeof TABS): TemplateResult {
  const links = Object.entries(TABS).map(
    ([name, path]) =>
      html`<a href=${path} aria-current=${name === current ? 'page' : 'false'}>${name}</a>`,
  );
  return html`
    <header class="tabs">
      <h1 class="visually-hidden">${current}</h1>
      <nav aria-label="Games and puzzles">${links}</nav>
      <a class="button" href="/import">${icon('upload')}Import PGN</a>
    </header>
  `;
}
