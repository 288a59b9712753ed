import { preferences } from '../../platform/storage/preferences';

export function applyTheme(): void {
  const { theme } = preferences.current;
  document.documentElement.dataset.theme = theme ?? 'system';
  // These colour the browser's bars, and an installed app's title bar.
  for (const meta of document.querySelectorAll<HTMLMetaElement>('meta[name=theme-color]')) {
    const { scheme = '' } = meta.dataset;
    if (theme) meta.media = scheme === theme ? 'all' : 'not all';
    else meta.media = `(prefers-color-scheme: ${scheme})`;
  }
}

/** Switches between light and dark. Choosing the system's current theme clears the preference. */
export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (preferences.current.theme ?? system) === 'dark' ? 'light' : 'dark';
  preferences.set({ theme: next === system ? null : next });
  applyTheme();
}
