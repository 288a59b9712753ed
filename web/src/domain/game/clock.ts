import type { TimeControl } from '../../core/protocol/frames';

/** A time left that was read at `at` (by `performance.now()`) and may have been running since. */
export interface ClockReading {
  readonly seconds: number;
  readonly at: number;
  readonly running: boolean;
}

export function secondsLeft({ seconds, at, running }: ClockReading, now: number): number {
  return Math.max(0, running ? seconds - (now - at) / 1000 : seconds);
}

/** Gives `1:05:00` or `4:59`, and `0:09.4` in the last ten seconds. Never shows more than is left. */
export function formatTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value: number) => String(value).padStart(2, '0');

  if (hours > 0) return `${hours}:${pad(minutes)}:${pad(whole % 60)}`;
  const tenths = whole < 10 ? `.${Math.floor(seconds * 10) % 10}` : '';
  return `${minutes}:${pad(whole % 60)}${tenths}`;
}

/** Gives `5+3`: minutes, then seconds a move. */
export function formatTimeControl(control: TimeControl | null): string {
  if (!control) return 'No clock';
  const { initial, increment } = control;
  return `${initial % 60 === 0 ? initial / 60 : `${initial}s`}+${increment}`;
}
