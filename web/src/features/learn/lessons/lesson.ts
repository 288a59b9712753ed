import { msg, str } from '@lit/localize';
import { ANY } from '../../../core/protocol/coach';
import type { Command, Frame, Ruleset } from '../../../core/protocol/frames';
import { halfView } from '../../../domain/game/half-view';
import type { PlayableGame } from '../../../domain/game/move-builder';
import { callFor, type Call } from '../../../domain/moderator/calls';
import { Observable } from '../../../platform/state/observable';
import type { LessonStep, Script } from './script';

/** Imitates a live game, so that a lesson can use the real board and `MoveBuilder`. */
export class Lesson extends Observable implements PlayableGame {
  readonly replay = null;
  readonly pendingMove = null;
  step: LessonStep;
  frame: Frame;
  calls: readonly Call[] = [];
  /** The calls that came with this step. */
  newCalls: readonly Call[] = [];
  notice = '';

  constructor(readonly script: Script) {
    super();
    [this.step] = script.steps;
    this.frame = frameOf(script, this.step);
    this.hearCalls();
  }

  get number(): number {
    return this.script.steps.indexOf(this.step) + 1;
  }

  send(command: Command): void {
    const { move, buttonLabel = msg('Any?') } = this.step;
    if (move === (command.type === 'commit' ? command.from + command.to : ANY)) this.advance();
    else if (move && move !== ANY)
      this.showNotice(msg(str`For this lesson, play ${move.slice(0, 2)} to ${move.slice(2)}.`));
    else this.showNotice(msg(str`Press “${buttonLabel}” first.`));
  }

  showNotice(notice: string): void {
    this.notice = notice;
    this.notify();
  }

  readonly advance = (): void => {
    this.step = this.script.steps[this.number] ?? this.step;
    this.frame = frameOf(this.script, this.step);
    this.hearCalls();
    this.showNotice('');
  };

  private hearCalls(): void {
    const { newAnnouncements = [], ply } = this.step;
    this.newCalls = newAnnouncements.map(([by, text, details]) =>
      callFor({ by, text, ply, ...details }, this.frame),
    );
    this.calls = [...this.calls, ...this.newCalls];
  }
}

function frameOf({ rules }: Script, step: LessonStep): Frame {
  const { showsBothSides, ply, lastMove = null, touched = null, check = false } = step;
  // The board and the calls read only these two switches.
  const ruleset = {
    touchMove: rules === 'table',
    sight: rules === 'fog' ? 'reach' : 'own',
  } as Ruleset;
  const whole = { board: step.board, lastMove: null, inCheck: null };
  const { board, visible } = showsBothSides
    ? { ...whole, visible: undefined }
    : halfView(whole, 'w', { ruleset, truth: null });
  return {
    type: 'update',
    ack: null,
    you: 'w',
    mode: rules === 'fog' ? 'fog' : 'blind',
    status: showsBothSides ? 'finished' : 'active',
    seats: { w: null, b: null },
    view: { board, visible, toMove: 'w', ply, lastMove, castling: '', check },
    startBoard: null,
    truth: null,
    touched,
    clock: null,
    away: {},
    drawOffer: null,
    canClaimDraw: false,
    canAbort: false,
    result: null,
    reason: null,
    rematch: { offeredBy: null, game: null },
    captures: step.captures ?? { byYou: {}, byOpponent: {} },
    announcements: [],
    failedTries: step.failedTries,
    ruleset,
  };
}
