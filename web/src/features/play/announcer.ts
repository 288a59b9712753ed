import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Call } from '../../domain/moderator/calls';
import { recap } from '../../domain/moderator/recap';
import {
  playSound,
  restSound,
  soundFor,
  wakeSound,
  type Sound,
} from '../../domain/moderator/sounds';
import { speak, stopSpeaking, wakeVoice } from '../../domain/moderator/voice';
import { Observable } from '../../platform/state/observable';
import { preferences } from '../../platform/storage/preferences';

/** After a long disconnection, reading out every missed call would take too long. */
const MAX_CALLS_SAID = 6;
/** A line stays for a while, since a screen reader skips one that is gone before its turn. */
const LINES_KEPT = 5;

/** Everything that a game page says aloud: to a screen reader, by the voice and in sounds. */
export class Announcer extends Observable {
  private lines: readonly { readonly text: string }[] = [];

  /** Render it once and keep it: screen readers ignore what a new live region starts with. */
  get liveRegion(): TemplateResult {
    return html`<div class="announcements visually-hidden" aria-live="polite">
      ${repeat(
        this.lines,
        (line) => line,
        ({ text }) => html`<p>${text}</p>`,
      )}
    </div>`;
  }

  /** Uses every tap and key press to get the browser's leave for audio, until `signal` aborts. */
  start(signal: AbortSignal): void {
    const wake = () => {
      if (preferences.current.sound) wakeSound();
      if (preferences.current.voice) wakeVoice();
    };
    for (const type of ['click', 'touchend', 'mouseup', 'keydown', 'change']) {
      window.addEventListener(type, wake, { signal });
    }
    // Most browsers also count the tap that led to this page.
    const wasTapped = 'userActivation' in navigator && navigator.userActivation.hasBeenActive;
    if (wasTapped && preferences.current.sound) wakeSound();
    signal.addEventListener('abort', () => {
      stopSpeaking();
      restSound();
    });
  }

  call(calls: readonly Call[]): void {
    this.say(recap(calls.slice(-MAX_CALLS_SAID)));
    this.play(soundFor(calls));
  }

  say(text: string): void {
    this.lines = [...this.lines, { text }].slice(-LINES_KEPT);
    this.notify();
    if (preferences.current.voice) speak(text);
  }

  play(sound: Sound | undefined): void {
    if (sound && preferences.current.sound) playSound(sound);
  }
}
