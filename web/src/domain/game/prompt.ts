import { COLOR_NAMES, opposite, TYPE_NAMES } from '../../core/chess/piece';
import { parsePlacement } from '../../core/chess/placement';
import type { Call } from '../moderator/calls';
import type { ConnectionState } from '../../platform/net/connection';
import type { Frame } from '../../core/protocol/frames';
import { describeOutcome, formatResult } from './outcome';

/** The banner's text: the state of the game for this viewer, and what they can do next. */
export interface Prompt {
  readonly tone: 'act' | 'wait' | 'warn' | 'over';
  readonly headline: string;
  readonly detail: string;
}

export function promptFor(
  frame: Frame,
  connectionState: ConnectionState,
  latest: readonly Call[],
): Prompt {
  if (connectionState === 'reconnecting') {
    const detail = 'Stay on this page. The game carries on by itself.';
    return { tone: 'warn', headline: 'Reconnecting…', detail };
  }
  if (connectionState === 'paused' && frame.status === 'active') {
    const detail = 'The server cannot take moves just now. The clocks get this time back.';
    return { tone: 'warn', headline: 'Paused', detail };
  }
  if (frame.status === 'waiting') {
    const detail = 'The game begins when the free seat is taken.';
    return {
      tone: 'wait',
      headline: frame.you
        ? `Waiting for ${frame.public ? 'an opponent' : 'a friend'}`
        : 'A seat is free',
      detail,
    };
  }
  if (frame.status === 'active') return { ...turnOf(frame), detail: detailOf(frame, latest) };
  if (!frame.result) {
    return { tone: 'over', headline: 'Game called off', detail: 'It does not count for anyone.' };
  }
  const next =
    frame.mode === 'blind' ? 'Step back to see what was hidden.' : 'Step back to replay it.';
  return {
    tone: 'over',
    headline: describeOutcome(frame.result, frame.reason ?? '', frame.you),
    detail: `${formatResult(frame.result)}. ${offerTo(frame) ?? next}`,
  };
}

function turnOf({ you, view, touched, mustCaptureWithPawn }: Frame): Omit<Prompt, 'detail'> {
  if (view.toMove !== you) return { tone: 'wait', headline: `${COLOR_NAMES[view.toMove]} to move` };
  const piece = touched && parsePlacement(view.board).get(touched);
  const untouched = mustCaptureWithPawn ? 'Take with a pawn' : 'Your move';
  const task = piece ? `Move your ${TYPE_NAMES[piece.type]}` : untouched;
  return view.check
    ? { tone: 'warn', headline: `${task}, in check` }
    : { tone: 'act', headline: task };
}

function detailOf(frame: Frame, latest: readonly Call[]): string {
  const { you, view, touched } = frame;
  const said = latest.map(({ text }) => `${text}.`).join(' ');
  if (touched) return `${said} Once touched, it must move.`.trim();

  const opening = view.toMove === you ? 'Pick a piece, then its square.' : 'No moves yet.';
  return `${offerTo(frame) ?? (said || opening)} ${openingTip(frame)}`.trim();
}

/** A tip for newcomers, shown until both sides have made their first move. */
function openingTip({ you, mode, view, clock }: Frame): string {
  if (!you || view.ply >= 2) return '';
  if (mode === 'blind') return 'The faint pieces are only your guesses.';
  return clock ? 'Clocks start once both have moved.' : '';
}

/** Describes a draw or rematch offer that is still open, if there is one. */
function offerTo({ you, status, drawOffer, rematch }: Frame): string | null {
  if (!you) return null;
  const them = opposite(you);
  if (status === 'active') return drawOffer === them ? `${COLOR_NAMES[them]} offers a draw.` : null;
  if (!rematch.offeredBy || rematch.game) return null;
  return rematch.offeredBy === them
    ? `${COLOR_NAMES[them]} offers a rematch.`
    : `Waiting for ${COLOR_NAMES[them]} to accept the rematch.`;
}
