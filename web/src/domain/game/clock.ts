import { msg, str } from '@lit/localize';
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
const MAX_DAYS = 14;

const HOUR = 60 * 60;
const DAY = 24 * HOUR;

const TIME_CONTROL = /^(\d*[.,]?\d+)\s*(s?)(?:\s*[+|\s]\s*(\d+))?$/i;
const DAYS = /^(\d+)\s*d$/i;

export function secondsLeft({ seconds, at, running, frozenAt }: ClockReading, now: number): number {
  return Math.max(0, running ? seconds - ((frozenAt ?? now) - at) / 1000 : seconds);
}

/**
 * Formats as `2d 5h`, `1:05:00` or `4:59`, and as `0:09.4` in the last ten seconds. Always rounds
 * down.
 */
export function formatTime(seconds: number): string {
  if (seconds >= DAY) return formatRoughly(seconds);
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value: number) => String(value).padStart(2, '0');

  if (hours > 0) return `${hours}:${pad(minutes)}:${pad(whole % 60)}`;
  const tenths = whole < 10 ? `.${Math.floor(seconds * 10) % 10}` : '';
  return `${minutes}:${pad(whole % 60)}${tenths}`;
}

/** Formats as `2d 5h` or `5h 10m`. */
export function formatRoughly(seconds: number): string {
  return largestUnits(seconds, 'narrow').join(' ');
}

/** Returns words such as "4 minutes and 30 seconds". Always rounds down. */
export function describeDuration(seconds: number): string {
  return formatList(largestUnits(seconds, 'long'));
}

/** The largest unit that fits and the next, unless that is zero. A live clock is told in minutes. */
function largestUnits(seconds: number, unitDisplay: 'long' | 'narrow'): string[] {
  const words = (count: number, unit: string) =>
    formatNumber(Math.floor(count), { style: 'unit', unit, unitDisplay });
  const pair = (size: number, unit: string, restSize: number, restUnit: string) => {
    const rest = (seconds % size) / restSize;
    return [words(seconds / size, unit), ...(rest >= 1 ? [words(rest, restUnit)] : [])];
  };
  if (seconds >= DAY) return pair(DAY, 'day', HOUR, 'hour');
  if (seconds > MAX_INITIAL_SECONDS) return pair(HOUR, 'hour', 60, 'minute');
  return seconds >= 60 ? pair(60, 'minute', 1, 'second') : [words(seconds, 'second')];
}

export function isCorrespondence(
  control: TimeControl | null,
): control is Extract<TimeControl, { perMove: number }> {
  return control !== null && 'perMove' in control;
}

/** Returns `5+3`, which is minutes and then the increment in seconds, or "3 days a move". */
export function formatTimeControl(control: TimeControl | null): string {
  if (!control) return msg('No clock');
  if (!isCorrespondence(control)) return writeTimeControl(control);
  return msg(str`${describeDuration(control.perMove)} a move`);
}

/** Writes `5+3` or `3d`, the same in every language, for `parseTimeControl` to read. */
export function writeTimeControl(control: TimeControl): string {
  if (isCorrespondence(control)) return `${Math.ceil(control.perMove / DAY)}d`;
  const { initial, increment } = control;
  return `${initial % 60 === 0 ? initial / 60 : `${initial}s`}+${increment}`;
}

/** Reads `7+2`, `7`, `1.5+0`, `90s+1` or `3d`. Returns null for what the server would refuse. */
export function parseTimeControl(text: string): TimeControl | null {
  const days = Number(DAYS.exec(text.trim())?.[1]);
  if (days >= 1 && days <= MAX_DAYS) return { perMove: days * DAY };
  const [, amount, inSeconds, extra = 0] = TIME_CONTROL.exec(text.trim()) ?? [];
  const initial = Math.round(Number(amount?.replace(',', '.')) * (inSeconds ? 1 : 60));
  const increment = Number(extra);
  const isAllowed =
    initial >= 1 && initial <= MAX_INITIAL_SECONDS && increment <= MAX_INCREMENT_SECONDS;
  return isAllowed ? { initial, increment } : null;
}
