import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { icon } from '../../platform/ui/icons';
import './tabs.css';

const TABS = { '/games': msg('Games'), '/puzzles': msg('Puzzles') };

/** The header that switches between the Games and Puzzles pages. */
export function tabs(current: keyof typeof TABS): TemplateResult {
  const links = Object.entries(TABS).map(
    ([path, name]) =>
      html`<a href=${path} aria-current=${path === current ? 'page' : 'false'}>${name}</a>`,
  );
  return html`
    <header class="tabs">
      <h1 class="visually-hidden">${TABS[current]}</h1>
      <nav aria-label=${msg('Games and puzzles')}>${links}</nav>
      <a class="button" href="/import">${icon('upload')}${msg('Import PGN')}</a>
    </header>
  `;
}
