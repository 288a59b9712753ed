import type { Call } from './calls';

/** After a long absence only the last few calls are worth the time it takes to say them. */
const MAX_CALLS_SPOKEN = 4;

export const canSpeak = 'speechSynthesis' in globalThis;

export function speak(calls: readonly Pick<Call, 'text'>[]): void {
  if (!canSpeak || calls.length === 0) return;
  // A queue would fall ever further behind a fast game.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const sentences = calls.slice(-MAX_CALLS_SPOKEN).map(({ text }) => `${text.replace(' —', ',')}.`);
  const utterance = new SpeechSynthesisUtterance(sentences.join(' '));
  utterance.lang = 'en';
  speechSynthesis.speak(utterance);
}

export function stopSpeaking(): void {
  if (canSpeak) speechSynthesis.cancel();
}
