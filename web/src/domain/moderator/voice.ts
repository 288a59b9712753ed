import type { Call } from './calls';

/** After a long absence only the last few calls are worth the time it takes to say them. */
const MOST_AT_ONCE = 4;

export const canSpeak = 'speechSynthesis' in globalThis;

export function speak(calls: readonly Pick<Call, 'text'>[]): void {
  if (!canSpeak || calls.length === 0) return;
  // A queue would fall ever further behind a fast game.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const sentences = calls.slice(-MOST_AT_ONCE).map(({ text }) => `${text.replace(' —', ',')}.`);
  const utterance = new SpeechSynthesisUtterance(sentences.join(' '));
  utterance.lang = 'en';
  speechSynthesis.speak(utterance);
}

export function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}
