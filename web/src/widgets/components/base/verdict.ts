import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { formatNumber } from '../../../core/language/format';
import type { Score } from '../../../domain/tree/model/contract';

export const FAULTS = {
  inaccuracy: {
    symbol: '?!',
    name: msg('inaccuracy'),
    sentence: msg('That was an inaccuracy.'),
    plural: msg('Inaccuracies'),
  },
  mistake: {
    symbol: '?',
    name: msg('mistake'),
    sentence: msg('That was a mistake.'),
    plural: msg('Mistakes'),
  },
  blunder: {
    symbol: '??',
    name: msg('blunder'),
    sentence: msg('That was a blunder.'),
    plural: msg('Blunders'),
  },
} as const;

export type Fault = keyof typeof FAULTS;

/** An engine's classification of a move, and its score for the position after it. */
export interface Verdict extends Score {
  readonly classification?: string;
  /** Text to show in place of the score. */
  readonly shownAs?: string;
}

export function faultOf(verdict: Verdict | undefined): Fault | undefined {
  const classification = verdict?.classification ?? '';
  return Object.hasOwn(FAULTS, classification) ? (classification as Fault) : undefined;
}

export function qualityBadge(fault: Fault | undefined): unknown {
  if (!fault) return nothing;
  return html`<span
    class="quality-badge"
    role="img"
    data-quality=${fault}
    aria-label=${FAULTS[fault].name}
    >${FAULTS[fault].symbol}</span
  >`;
}

/** Formats as "+0.3", "−#2" for Black mating in two, "#" for checkmate, or "" for no score. */
export function formatScore({ cp, mate }: Score): string {
  if (typeof mate === 'number') return mate === 0 ? '#' : `${signOf(mate)}#${Math.abs(mate)}`;
  if (typeof cp !== 'number') return '';
  const tenths = Math.round(Math.abs(cp) / 10);
  const pawns = formatNumber(tenths / 10, { minimumFractionDigits: 1, useGrouping: false });
  return tenths === 0 ? pawns : `${signOf(cp)}${pawns}`;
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
