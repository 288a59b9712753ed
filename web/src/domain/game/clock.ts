import { msg } from '@lit/localize';
import { formatList, formatNumber } from '../../core/language/format';
import type { TimeControl } from '../../core/protocol/frames';

/**
 * The seconds that were left at time `at` (from `performance.now()`), and whether they count down.
 */
export interface ClockReading {
  readonly seconds: number;
  readonly at: number;
  readonly running: boolean;
  /** The time from which it no longer counts down. */
  readonly frozenAt?: number;
}

// The server's limits.
const MAX_INITIAL_SECONDS = 3 * 60 * 60;
const MAX_INCREMENT_SECONDS = 180;

const TIME_CONTROL = /^(\d*[.,]?\d+)\s*(s?)(?:\s*[+|\s]\s*(\d+))?$/i;

export function secondsLeft({ seconds, at, running, frozenAt }: ClockReading, now: number): number {
  return Math.max(0, running ? seconds - ((frozenAt ?? now) - at) / 1000 : seconds);
}

/** Formats as `1:05:00` or `4:59`, and as `0:09.4` in the last ten seconds. Always rounds down. */
export function formatTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value: number) => String(value).padStart(2, '0');

  if (hours > 0) return `${hours}:${pad(minutes)}:${pad(whole % 60)}`;
  const tenths = whole < 10 ? `.${Math.floor(seconds * 10) % 10}` : '';
  return `${minutes}:${pad(whole % 60)}${tenths}`;
}

/** Returns words such as "4 minutes and 30 seconds". Always rounds down. */
export function describeDuration(seconds: number): string {
  const words = (count: number, unit: string) =>
    formatNumber(count, { style: 'unit', unit, unitDisplay: 'long' });
  const [minutes, rest] = [Math.floor(seconds / 60), Math.floor(seconds % 60)];
  if (minutes === 0) return words(rest, 'second');
  return formatList([words(minutes, 'minute'), ...(rest ? [words(rest, 'second')] : [])]);
}

/** Formats as `5+3`: minutes, then the increment in seconds. */
export function formatTimeControl(control: TimeControl | null): string {
  if (!control) return msg('No clock');
  const { initial, increment } = control;
  return `${initial % 60 === 0 ? initial / 60 : `${initial}s`}+${increment}`;
}

/** Reads `7+2`, `7`, `1.5+0` or `90s+1`. Returns null for anything that the server would refuse. */
export function parseTimeControl(text: string): TimeControl | null {
  const [, amount, inSeconds, extra = 0] = TIME_CONTROL.exec(text.trim()) ?? [];
  const initial = Math.round(Number(amount?.replace(',', '.')) * (inSeconds ? 1 : 60));
  const increment = Number(extra);
  const isAllowed =
    initial >= 1 && initial <= MAX_INITIAL_SECONDS && increment <= MAX_INCREMENT_SECONDS;
  return isAllowed ? { initial, increment } : null;
}
