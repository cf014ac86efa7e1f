import { oneOf } from '../data/url.js';

const KEY = 'hostledger.theme';

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export const storedTheme = (): Theme => oneOf(THEMES, localStorage.getItem(KEY) ?? undefined) ?? 'auto';

function apply(): void {
  const theme = storedTheme();
  document.documentElement.dataset.theme = theme === 'auto' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
}

export function storeTheme(theme: Theme): void {
  localStorage.setItem(KEY, theme);
  apply();
}

export function startTheme(): void {
  apply();
  systemIsDark.addEventListener('change', apply);
}
