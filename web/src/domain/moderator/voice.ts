import { locale } from '../../core/language/language';

export const canSpeak = 'speechSynthesis' in globalThis;

let hasSpoken = false;

export function speak(text: string): void {
  if (!canSpeak) return;
  // Drop any queued speech, which would otherwise fall further and further behind a fast game.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text.replaceAll(' —', ','));
  utterance.lang = locale().tag;
  speechSynthesis.speak(utterance);
}

/** Call it during a tap: iOS stays silent until a page has once spoken in answer to one. */
export function wakeVoice(): void {
  // A touch that scrolled the page does not count as a tap.
  if (hasSpoken || ('userActivation' in navigator && !navigator.userActivation.isActive)) return;
  speak('');
  hasSpoken = true;
}

export function stopSpeaking(): void {
  if (canSpeak) speechSynthesis.cancel();
}
