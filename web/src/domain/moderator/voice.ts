import type { Call } from './calls';

/** After a long disconnection, reading out every missed call would take too long. */
const MAX_CALLS_SPOKEN = 4;

export const canSpeak = 'speechSynthesis' in globalThis;

export function speak(calls: readonly Pick<Call, 'text'>[]): void {
  if (!canSpeak || calls.length === 0) return;
  // Drop any queued speech, which would otherwise fall further and further behind a fast game.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const sentences = calls.slice(-MAX_CALLS_SPOKEN).map(({ text }) => `${text.replace(' —', ',')}.`);
  const utterance = new SpeechSynthesisUtterance(sentences.join(' '));
  utterance.lang = 'en';
  speechSynthesis.speak(utterance);
}

export function stopSpeaking(): void {
  if (canSpeak) speechSynthesis.cancel();
}
