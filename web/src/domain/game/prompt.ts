import { msg, str } from '@lit/localize';
import { COLOR_NAMES, opposite } from '../../core/chess/piece';
import { parsePlacement } from '../../core/chess/placement';
import type { Call } from '../moderator/calls';
import { drawOfferPhrase, rematchOfferPhrase } from '../moderator/phrases';
import { recap } from '../moderator/recap';
import type { ConnectionState } from '../../platform/net/connection';
import type { Frame } from '../../core/protocol/frames';
import { isCorrespondence } from './clock';
import { hidesPieces } from './modes';
import { describeOutcome, formatResult } from './outcome';

/** The banner's text: the state of the game for this viewer, and what they can do next. */
export interface Prompt {
  readonly tone: 'act' | 'wait' | 'warn' | 'over';
  readonly headline: string;
  readonly detail: string;
}

const MOVE_THE_TOUCHED = {
  k: msg('Move your king'),
  q: msg('Move your queen'),
  r: msg('Move your rook'),
  b: msg('Move your bishop'),
  n: msg('Move your knight'),
  p: msg('Move your pawn'),
};

export function promptFor(
  frame: Frame,
  connectionState: ConnectionState,
  latest: readonly Call[],
): Prompt {
  if (connectionState === 'reconnecting') {
    const isTimed = frame.status === 'active' && frame.clock !== null;
    const detail = isTimed
      ? msg('Check your connection. The clocks run on, unless the server itself is down.')
      : msg('Stay on this page. It keeps trying.');
    return { tone: 'warn', headline: msg('Reconnecting…'), detail };
  }
  if (connectionState === 'paused' && frame.status === 'active') {
    const detail = msg('The server cannot take moves just now. The clocks get this time back.');
    return { tone: 'warn', headline: msg('Paused'), detail };
  }
  if (frame.status === 'waiting' && frame.invited) {
    const detail = msg('The game begins when the challenge is accepted.');
    return { tone: 'wait', headline: msg('Waiting for an answer'), detail };
  }
  if (frame.status === 'waiting') {
    const detail = msg('The game begins when the free seat is taken.');
    const waiting = frame.public ? msg('Waiting for an opponent') : msg('Waiting for a friend');
    return {
      tone: 'wait',
      headline: frame.you ? waiting : msg('A seat is free'),
      detail,
    };
  }
  if (frame.status === 'active') return { ...turnOf(frame), detail: detailOf(frame, latest) };
  if (frame.damaged) {
    const detail = frame.tournament
      ? msg('The server has lost part of it. Each player gets half a point.')
      : msg('The server has lost part of it. It does not count for anyone.');
    return { tone: 'over', headline: msg('Game called off'), detail };
  }
  if (!frame.result) {
    return {
      tone: 'over',
      headline: frame.declined ? msg('Challenge declined') : msg('Game called off'),
      detail: frame.tournament
        ? msg('Neither player came in time, so both forfeit.')
        : msg('It does not count for anyone.'),
    };
  }
  if (frame.annulled) {
    const detail = msg(str`Its result, ${formatResult(frame.result)}, does not count for anyone.`);
    return { tone: 'over', headline: msg('Game annulled'), detail: rematchNews(frame) ?? detail };
  }
  const next = hidesPieces(frame)
    ? msg('Step back to see what was hidden.')
    : msg('Step back to replay it.');
  return {
    tone: 'over',
    headline: describeOutcome(frame.result, frame.reason ?? '', frame.you),
    detail: `${formatResult(frame.result)}. ${rematchNews(frame) ?? next}`,
  };
}

function turnOf({ you, view, touched, mustCaptureWithPawn }: Frame): Omit<Prompt, 'detail'> {
  if (view.toMove !== you) {
    return { tone: 'wait', headline: msg(str`${COLOR_NAMES[view.toMove]} to move`) };
  }
  const piece = touched && parsePlacement(view.board).get(touched);
  const untouched = mustCaptureWithPawn ? msg('Take with a pawn') : msg('Your move');
  const task = piece ? MOVE_THE_TOUCHED[piece.type] : untouched;
  return view.check
    ? { tone: 'warn', headline: msg(str`${task}, in check`) }
    : { tone: 'act', headline: task };
}

function detailOf(frame: Frame, latest: readonly Call[]): string {
  const { you, view, touched, drawOffer } = frame;
  // An open offer is repeated, since it may be older than these calls or than the page.
  const offer = you && drawOffer === opposite(you) && drawOfferPhrase(COLOR_NAMES[drawOffer]);
  const isUnsaid = offer && !latest.some(({ text }) => text === offer);
  const said = recap(isUnsaid ? [...latest, { text: offer }] : latest);
  const opening =
    view.toMove === you ? msg('Pick a piece, then its square.') : msg('No moves yet.');
  const advice = touched ? msg('Once touched, it must move.') : openingTip(frame);
  return `${said || opening} ${advice}`.trim();
}

/** A tip for newcomers, shown until both sides have made their first move. */
function openingTip({ you, truth, view, clock, tournament }: Frame): string {
  if (!you || view.ply >= 2 || tournament) return '';
  if (!truth) return msg('The faint pieces are only your guesses.');
  return clock && !isCorrespondence(clock) ? msg('Clocks start once both have moved.') : '';
}

function rematchNews({ you, rematch, clock }: Frame): string | null {
  if (!you || !rematch.offeredBy || rematch.game) return null;
  const them = COLOR_NAMES[opposite(you)];
  if (rematch.offeredBy !== you) return `${rematchOfferPhrase(them)}.`;
  return isCorrespondence(clock)
    ? msg('When you leave this page, your offer goes to their inbox.')
    : msg(str`Waiting for ${them} to accept the rematch.`);
}
