import { expect, test } from 'vitest';
import {
  formatTime,
  formatTimeControl,
  parseTimeControl,
  secondsLeft,
  writeTimeControl,
} from '../../../src/domain/game/clock';

test('only a running clock counts down, and never below zero', () => {
  const reading = { seconds: 10, at: 1000, running: true };
  expect(secondsLeft(reading, 3500)).toBe(7.5);
  expect(secondsLeft(reading, 60_000)).toBe(0);
  expect(secondsLeft({ ...reading, running: false }, 3500)).toBe(10);
});

test.each([
  [3 * 86400 - 1, '2d 23h'],
  [86399, '23:59:59'],
  [3900, '1:05:00'],
  [299.9, '4:59'],
  [10, '0:10'],
  [9.49, '0:09.4'],
  [0, '0:00.0'],
])('%d seconds are shown as %s', (seconds, text) => {
  expect(formatTime(seconds)).toBe(text);
});

test('a time control is shown in minutes if they are whole', () => {
  expect(formatTimeControl({ initial: 300, increment: 3 })).toBe('5+3');
  expect(formatTimeControl({ initial: 45, increment: 0 })).toBe('45s+0');
});

test.each([
  ['7+2', 420, 2],
  [' 15 ', 900, 0],
  ['1,5 + 1', 90, 1],
  ['90s+1', 90, 1],
  ['180+180', 10800, 180],
])('the clock "%s" can be typed', (text, initial, increment) => {
  expect(parseTimeControl(text)).toEqual({ initial, increment });
});

test.each(['', 'soon', '0+5', '181', '5+181', '5+', '-5', '0d', '15d'])(
  '"%s" is no clock',
  (text) => {
    expect(parseTimeControl(text)).toBeNull();
  },
);

test('days for each move are stored as "3d" and shown in words', () => {
  const control = { perMove: 3 * 86400 };
  expect(parseTimeControl(writeTimeControl(control))).toEqual(control);
  expect(formatTimeControl(control)).toBe('3 days a move');
});
