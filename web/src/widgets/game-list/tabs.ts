import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { site } from '../../platform/router/site';
import { icon } from '../../platform/ui/icons';
import './tabs.css';

const TABS = { '/games': msg('Games'), '/puzzles': msg('Puzzles'), '/studies': msg('Studies') };

/** The header that switches between the lists of a player's games, puzzles and studies. */
export function tabs(current: keyof typeof TABS): TemplateResult {
  const offered = Object.entries(TABS).filter(([path]) => site.hasStudies || path !== '/studies');
  const links = offered.map(
    ([path, name]) =>
      html`<a href=${path} aria-current=${path === current ? 'page' : 'false'}>${name}</a>`,
  );
  return html`
    <header class="tabs">
      <h1 class="visually-hidden">${TABS[current]}</h1>
      <nav aria-label=${msg('Your lists')}>${links}</nav>
      <a class="button" href="/import" aria-label=${msg('Import PGN')}>
        ${icon('upload')}<span>${msg('Import PGN')}</span>
      </a>
    </header>
  `;
}
