// The game's sounds, synthesised from a few notes each.

import type { Call } from './calls';

export type Sound = NonNullable<Call['sound']> | 'low-time' | 'summons';

/** A tone that starts `at` seconds into its sound, and dies away over `seconds`. */
interface Note {
  readonly wave: OscillatorType;
  readonly hertz: number;
  readonly endHertz?: number;
  readonly at: number;
  readonly seconds: number;
  readonly volume: number;
}

/** Wood on wood: a thud whose pitch drops, under a short click. */
const knock = (hertz: number, at = 0): Note[] => [
  { wave: 'sine', hertz, endHertz: hertz / 2, at, seconds: 0.11, volume: 0.45 },
  { wave: 'triangle', hertz: hertz * 3.3, at, seconds: 0.035, volume: 0.2 },
];
const chime = (hertz: number, at: number, seconds: number): Note[] => [
  { wave: 'sine', hertz, at, seconds, volume: 0.22 },
];
const buzz = (hertz: number, at: number): Note[] => [
  { wave: 'square', hertz, at, seconds: 0.14, volume: 0.08 },
];

const NOTES: Readonly<Record<Sound, readonly Note[]>> = {
  move: knock(380),
  capture: [...knock(560), ...knock(340, 0.07)],
  refusal: [...buzz(196, 0), ...buzz(147, 0.11)],
  check: [...knock(380), ...chime(988, 0.05, 0.4)],
  end: [...chime(523, 0, 0.5), ...chime(659, 0.13, 0.5), ...chime(784, 0.26, 0.9)],
  'low-time': [0, 0.14, 0.28].flatMap((at) => chime(1319, at, 0.12)),
  summons: [0, 0.7].flatMap((at) => [...chime(784, at, 0.4), ...chime(1047, at + 0.18, 0.6)]),
};

const BY_IMPORTANCE = ['end', 'check', 'capture', 'move', 'refusal'] as const;
const ATTACK_SECONDS = 0.003;
const SILENCE = 0.001;

let context: AudioContext | undefined;

/** The one sound for calls that came together. It depends on nothing else, so it tells no more. */
export function soundFor(calls: readonly Call[]): Sound | undefined {
  return BY_IMPORTANCE.find((sound) => calls.some((call) => call.sound === sound));
}

/** Call it during a tap or a key press, since browsers start audio only then. */
export function wakeSound(): void {
  if (!('AudioContext' in globalThis)) return;
  context ??= new AudioContext();
  // A device without audio refuses, and the game goes on in silence.
  if (context.state !== 'running') context.resume().catch(() => undefined);
}

/** Lets the device's audio sleep until `wakeSound`. */
export function restSound(): void {
  context?.suspend().catch(() => undefined);
}

/** Does nothing before `wakeSound`, or the missed sounds would all play at the first tap. */
export function playSound(sound: Sound): void {
  if (context?.state !== 'running') return;
  for (const note of NOTES[sound]) playNote(context, note);
}

/** Like `playSound`, on a page that has not woken the audio. An earlier tap has to allow it. */
export async function wakeAndPlay(sound: Sound): Promise<void> {
  const wasTapped = 'userActivation' in navigator && navigator.userActivation.hasBeenActive;
  if (!wasTapped) return;
  wakeSound();
  await context?.resume().catch(() => undefined);
  playSound(sound);
}

function playNote(audio: AudioContext, { wave, hertz, endHertz, at, seconds, volume }: Note): void {
  const start = audio.currentTime + at;
  const end = start + seconds;
  const tone = new OscillatorNode(audio, { type: wave, frequency: hertz });
  tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz ?? hertz, end);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENCE, end);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
