import { html, type TemplateResult } from 'lit';

const PATHS = {
  bell: 'M6 17v-6a6 6 0 0 1 12 0v6l1.5 1.5h-15zM10 21h4',
  book: 'M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5v13',
  close: 'm6 6 12 12M18 6 6 18',
  comment: 'M5 5h14v11h-8l-4 4v-4H5z',
  download: 'M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14',
  first: 'M7 6v12M17 6l-6 6 6 6',
  flag: 'M6 21V4m0 1h12l-3 4 3 4H6',
  flip: 'M8 19V5M4.5 8.5 8 5l3.5 3.5M16 5v14m-3.5-3.5L16 19l3.5-3.5',
  last: 'M17 6v12M7 6l6 6-6 6',
  next: 'm9 6 6 6-6 6',
  note: 'm5 19 1-4L16 5l3 3L9 18zM14 7l3 3',
  pause: 'M9 6v12M15 6v12',
  person: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5a7.5 5.5 0 0 1 15 0',
  pen: 'M6 18 18 6M10 6h8v8',
  play: 'M8 5.5v13L18.5 12z',
  previous: 'm15 6-6 6 6 6',
  target: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7',
  theme: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16m0-12h6.5M12 12h8m-8 4h6.5',
  trash: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
  undo: 'M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-4',
  upload: 'M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14',
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}

export function iconButton(name: IconName, label: string, press: () => void): TemplateResult {
  return html`
    <button class="icon-button" type="button" aria-label=${label} title=${label} @click=${press}>
      ${icon(name)}
    </button>
  `;
}
