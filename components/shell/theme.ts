export const THEME_COOKIE = 'highwater-theme';

const YEAR_SECONDS = 365 * 86_400;

export function currentTheme(): string {
  return document.documentElement.dataset.theme ?? 'system';
}

/** A cookie lets the server draw the next page in the same theme, with no flash. */
export function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
