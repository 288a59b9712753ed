import { preferences } from '../../platform/storage/preferences';

export function applyTheme(): void {
  document.documentElement.dataset.theme = preferences.current.theme ?? 'system';
}

/** Switches between light and dark. Choosing the system's current theme clears the preference. */
export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (preferences.current.theme ?? system) === 'dark' ? 'light' : 'dark';
  preferences.set({ theme: next === system ? null : next });
  applyTheme();
}
