import { html, nothing } from 'lit';
import type { Score } from '../../../domain/tree/model/contract';

export const FAULTS = {
  inaccuracy: { symbol: '?!', name: 'an inaccuracy', plural: 'Inaccuracies' },
  mistake: { symbol: '?', name: 'a mistake', plural: 'Mistakes' },
  blunder: { symbol: '??', name: 'a blunder', plural: 'Blunders' },
} as const;

export type Fault = keyof typeof FAULTS;

/** An engine's classification of a move, and its score for the position after it. */
export interface Verdict extends Score {
  readonly classification?: string;
}

export function faultOf(verdict: Verdict | undefined): Fault | undefined {
  const classification = verdict?.classification ?? '';
  return Object.hasOwn(FAULTS, classification) ? (classification as Fault) : undefined;
}

export function qualityBadge(fault: Fault | undefined): unknown {
  if (!fault) return nothing;
  return html`<span class="quality-badge" role="img" data-quality=${fault} aria-label=${fault}
    >${FAULTS[fault].symbol}</span
  >`;
}

/** Formats as "+0.3", "−#2" for Black mating in two, "#" for checkmate, or "" for no score. */
export function formatScore({ cp, mate }: Score): string {
  if (typeof mate === 'number') return mate === 0 ? '#' : `${signOf(mate)}#${Math.abs(mate)}`;
  if (typeof cp !== 'number') return '';
  const tenths = Math.round(Math.abs(cp) / 10);
  return tenths === 0 ? '0.0' : `${signOf(cp)}${(tenths / 10).toFixed(1)}`;
}

/** Reads the value of a `[%eval]` command: `0.31`, `#-2`, or either with a depth after a comma. */
export function readEval(value = ''): Score {
  const [, mate, number] = /^(#?)([+-]?\d*\.?\d+)/.exec(value) ?? [];
  if (!number) return {};
  return mate ? { mate: Number(number) } : { cp: Math.round(Number(number) * 100) };
}

function signOf(number: number): string {
  return number < 0 ? '−' : '+';
}
