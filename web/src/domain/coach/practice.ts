import { squaresOf, type Move } from '../../core/chess/square';
import { ANY } from '../../core/protocol/coach';
import type { Command, Frame } from '../../core/protocol/frames';
import { messageOf } from '../../platform/net/http';
import { Observable } from '../../platform/state/observable';
import type { PlayableGame } from '../game/move-builder';
import { callFor, type Call } from '../moderator/calls';

/** Answers all the tries so far. It keeps nothing between one call and the next. */
export type Moderator = (tries: readonly string[]) => Promise<Frame>;

/** A game that exists only as a list of tries, and is played like a live one. */
export class Practice extends Observable implements PlayableGame {
  readonly replay = null;
  frame: Frame | null = null;
  tries: readonly string[] = [];
  calls: readonly Call[] = [];
  /** The calls that answered the last try. */
  newCalls: readonly Call[] = [];
  pendingMove: Move | null = null;
  notice = '';
  private requests = 0;
  private isWaiting = false;

  constructor(private readonly moderator: Moderator) {
    super();
  }

  send(command: Command): void {
    if (command.type === 'ask_any') void this.add(ANY);
    if (command.type === 'commit')
      void this.add(command.from + command.to + (command.promotion ?? ''));
  }

  /** Ignores a try while another is unanswered, so that a double click makes only one. */
  async add(tried: string): Promise<boolean> {
    if (this.isWaiting) return false;
    this.pendingMove = squaresOf(tried);
    return this.show([...this.tries, tried]);
  }

  /** Goes to the position after these tries, and returns whether it got there. */
  async show(tries: readonly string[]): Promise<boolean> {
    const request = ++this.requests;
    this.isWaiting = true;
    this.showNotice('');
    const answer = await this.moderator(tries).catch(messageOf);
    if (request !== this.requests) return false;
    this.isWaiting = false;
    this.pendingMove = null;
    if (typeof answer === 'string') {
      this.showNotice(answer);
      return false;
    }
    const calls = answer.announcements.map((announcement) => callFor(announcement, answer));
    this.newCalls = tries.length > 0 ? calls.slice(this.calls.length) : [];
    [this.frame, this.tries, this.calls] = [answer, tries, calls];
    this.notify();
    return true;
  }

  showNotice(notice: string): void {
    this.notice = notice;
    this.notify();
  }
}
