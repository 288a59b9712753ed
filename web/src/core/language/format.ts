import { locale } from './language';

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale().tag, options);
}

/** Returns text such as "a, b and c", or with 'disjunction' "a, b or c". */
export function formatList(
  items: readonly string[],
  type: Intl.ListFormatType = 'conjunction',
): string {
  return new Intl.ListFormat(locale().tag, { type }).format(items);
}

/** Takes a share from 0 to 1. */
export function formatPercent(share: number): string {
  return formatNumber(share, { style: 'percent' });
}
