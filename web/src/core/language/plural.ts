import { locale } from './language';

export type PluralForms<T> = Partial<Record<Intl.LDMLPluralRule, T>> & { readonly other: T };

/** Picks the form that the page's language uses with this count, or else `other`. */
export function plural<T>(count: number, forms: PluralForms<T>): T {
  return forms[new Intl.PluralRules(locale().tag).select(count)] ?? forms.other;
}
