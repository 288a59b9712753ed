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

/** Formats as `5+3`: minutes, then the increment in seconds. */
export function formatTimeControl(control: TimeControl | null): string {
  if (!control) return 'No clock';
  const { initial, increment } = control;
  return `${initial % 60 === 0 ? initial / 60 : `${initial}s`}+${increment}`;
}
