import { msg, str } from '@lit/localize';
import type { PlayableGame } from '../../domain/game/move-builder';
import { callFor, type Call } from '../../domain/moderator/calls';
import type { Command, Frame } from '../../core/protocol/frames';
import { Observable } from '../../platform/state/observable';
import { STEPS, type LessonStep } from './steps';

/** Imitates a live game, so that the lesson can use the real board and `MoveBuilder`. */
export class Lesson extends Observable implements PlayableGame {
  readonly replay = null;
  readonly pendingMove = null;
  step: LessonStep = STEPS[0];
  frame = frameOf(this.step);
  calls: readonly Call[] = [];
  /** The calls that came with this step. */
  newCalls: readonly Call[] = [];
  notice = '';

  get number(): number {
    return STEPS.indexOf(this.step) + 1;
  }

  send(command: Command): void {
    const { move, buttonLabel } = this.step;
    if (command.type === 'commit' && command.from + command.to === move) this.advance();
    else if (move)
      this.showNotice(msg(str`For this lesson, play ${move.slice(0, 2)} to ${move.slice(2)}.`));
    else this.showNotice(msg(str`Press “${buttonLabel ?? ''}” first.`));
  }

  showNotice(notice: string): void {
    this.notice = notice;
    this.notify();
  }

  advance(): void {
    this.step = STEPS[this.number] ?? this.step;
    this.frame = frameOf(this.step);
    const newAnnouncements = this.step.newAnnouncements ?? [];
    this.newCalls = newAnnouncements.map(([by, text]) =>
      callFor({ by, text, ply: this.step.ply }, this.frame),
    );
    this.calls = [...this.calls, ...this.newCalls];
    this.showNotice('');
  }
}

function frameOf({ board, showsBothSides, ply, lastMove, touched, captures }: LessonStep): Frame {
  return {
    type: 'update',
    ack: null,
    you: 'w',
    mode: 'blind',
    status: showsBothSides ? 'finished' : 'active',
    seats: { w: null, b: null },
    view: { board, toMove: 'w', ply, lastMove: lastMove ?? null, castling: 'KQ', check: false },
    startBoard: null,
    truth: null,
    touched: touched ?? null,
    clock: null,
    away: {},
    drawOffer: null,
    canClaimDraw: false,
    canAbort: false,
    result: null,
    reason: null,
    rematch: { offeredBy: null, game: null },
    captures: captures ?? { byYou: {}, byOpponent: {} },
    announcements: [],
  };
}
