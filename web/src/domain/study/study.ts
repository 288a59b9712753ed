import { msg } from '@lit/localize';
import type { Edit, StudyCommand, StudyFrame, StudyPerson } from '../../core/protocol/studies';
import type { Wire } from '../../core/protocol/wire';
import { Socket } from '../../platform/net/socket';
import { Observable } from '../../platform/state/observable';
import { readInput } from '../tree/input';
import type { Contents } from '../tree/model/contents';
import type { Game } from '../tree/model/contract';
import { CommandQueue, type EditStore } from './command-queue';
import { applyEdit, nodeAt } from './edits';
import { Following } from './following';
import { SharedGame } from './shared-game';

const PASSING_CODES = ['unavailable', 'rate_limited'];
/** The server cannot read the id of such a message, and so cannot name it. */
const UNREAD_CODES = ['frame_too_large', 'bad_message'];
/** For so long after its last keystroke, a comment counts as still being written. */
const WRITING_MS = 60_000;

export interface StudyOptions {
  readonly id: string;
  /** Without one, the study can only be watched. */
  readonly token?: string;
  /** The Halfboard site. The default is the page's own. */
  readonly origin?: string;
  /** Without one, edits that have not been answered are lost with the page. */
  readonly store?: EditStore;
}

export interface StudyRefusal {
  readonly code: string;
  readonly message: string;
  /** The edit that was undone, if it was one. A comment's has the author's `text`. */
  readonly edit?: Edit;
}

export function joinStudy(options: StudyOptions): Study {
  return new Study(options);
}

/**
 * A study, kept up to date until it is closed. Its game always shows the server's tree with this
 * person's unanswered edits on top, so it equals everyone else's once those are answered.
 */
export class Study extends Observable {
  /** `ended`: it was closed, or the server will not have it back. */
  status: 'connecting' | 'online' | 'offline' | 'ended' = 'connecting';
  /** Why the server last closed the connection, if it said. */
  problem: StudyRefusal | null = null;
  /** The id of the finished game that it is about. */
  gameId: string | null = null;
  people: readonly StudyPerson[] = [];
  onlookers = 0;
  isReadOnly = false;
  mayEdit = false;
  /** The oldest first, until they are dismissed. */
  refusals: readonly StudyRefusal[] = [];

  private readonly queue: CommandQueue;
  private readonly socket: Socket<StudyFrame>;
  private stored?: Contents;
  private shown?: { readonly game: SharedGame; readonly following: Following };
  private writing?: { readonly edit: Wire['SetComment']; readonly until: number };
  private isClosing = false;

  constructor({ id, token, origin, store }: StudyOptions) {
    super();
    this.queue = new CommandQueue(store);
    this.socket = new Socket({
      origin,
      path: () => `/studies/${id}/ws`,
      token: () => token,
      onMessage: (frame) => this.receive(frame),
      onLost: (isFinal) => this.lose(isFinal),
    });
  }

  /** Null until the study has arrived. After that it is always the same object. */
  get game(): Game | null {
    return this.shown?.game ?? null;
  }

  /** The number of this person's commands that the server has not answered. */
  get unsaved(): number {
    return this.queue.length;
  }

  get isFollowing(): boolean {
    return this.shown?.following.isOn ?? true;
  }

  follow(): void {
    this.shown?.following.resume();
    this.notify();
  }

  lead(): void {
    this.command({ type: 'lead' });
  }

  setReadOnly(on: boolean): void {
    this.command({ type: 'set_read_only', on });
  }

  setBarred(person: string, on: boolean): void {
    this.command({ type: 'set_barred', person, on });
  }

  dismissRefusals(): void {
    this.refusals = [];
    this.notify();
  }

  /** Disconnects, once the edits that are waiting have been sent if that is possible now. */
  close(): void {
    this.isClosing = true;
    this.queue.flush();
    if (this.status !== 'online' || this.unsaved === 0) this.lose(true);
  }

  private command(command: StudyCommand): void {
    this.queue.add(command);
    this.notify();
  }

  private submit(edit: Edit): boolean {
    if (!this.mayEdit) {
      this.refuse({ code: 'read_only', message: msg('You cannot edit this study.'), edit });
      this.notify();
      return false;
    }
    if (edit.type === 'set_comment') this.writing = { edit, until: Date.now() + WRITING_MS };
    this.command(edit);
    return true;
  }

  private receive(frame: StudyFrame): void {
    switch (frame.type) {
      case 'study':
        this.gameId = frame.game;
        this.stored = readInput(frame.pgn);
        this.rebase();
        break;
      case 'edit':
        if (this.stored) applyEdit(this.stored, frame.edit);
        this.rebase();
        break;
      case 'people':
        this.receivePeople(frame);
        break;
      case 'place':
        this.shown?.following.setLeadersPath(frame.path);
        return;
      case 'ack':
        if (frame.ack === this.queue.current?.id) this.settle();
        break;
      case 'error':
        this.receiveError(frame);
    }
    // The tree comes a moment before the people, who say whether it may be edited.
    if (this.status !== 'connecting' || this.problem) this.notify();
  }

  private receivePeople({ people, onlookers, readOnly, mayEdit }: Wire['PeopleFrame']): void {
    this.people = people;
    this.onlookers = onlookers;
    this.isReadOnly = readOnly;
    this.mayEdit = mayEdit;
    this.shown?.following.setLeader(people.find(({ leader, present }) => leader && present));
    if (this.status === 'online') return;
    this.status = 'online';
    this.problem = null;
    this.queue.connect((command) => this.socket.ask(command));
  }

  private receiveError({ ack, code, message }: Wire['ErrorFrame']): void {
    const { current } = this.queue;
    if (!current || (ack === null ? !UNREAD_CODES.includes(code) : ack !== current.id)) {
      this.problem = { code, message };
    } else if (PASSING_CODES.includes(code)) {
      this.queue.retryLater();
    } else {
      this.refuse({ code, message, edit: this.queue.edits.find(({ id }) => id === current.id) });
      this.settle();
    }
  }

  private settle(): void {
    this.queue.settle();
    this.rebase();
    if (this.isClosing) this.close();
  }

  private refuse(refusal: StudyRefusal): void {
    // Each keystroke's text includes the last one's, so keep one refusal for each comment.
    const about = ({ code, edit }: StudyRefusal) =>
      edit?.type === 'set_comment' ? `at ${edit.path.join()}` : code;
    this.refusals = [...this.refusals.filter((each) => about(each) !== about(refusal)), refusal];
  }

  private rebase(): void {
    if (!this.stored) return;
    const contents = { table: this.stored.table.copy(), tags: this.stored.tags.copy() };
    for (const edit of this.queue.edits) applyEdit(contents, edit);
    if (!this.shown) {
      const game = new SharedGame(contents, (edit) => this.submit(edit));
      const tell = (path: readonly string[]) => this.socket.tell({ type: 'go', path });
      this.shown = { game, following: new Following(game, tell, () => this.notify()) };
      return;
    }
    const { game, following } = this.shown;
    this.keepTextIfCutOff(game, contents);
    following.byOthers(() => game.adopt(contents));
  }

  /** Every keystroke may have been stored, and so none is refused when the move is deleted. */
  private keepTextIfCutOff(game: Game, next: Contents): void {
    const { edit, until = 0 } = this.writing ?? {};
    if (!edit?.text || until < Date.now()) return;
    if (nodeAt(game.getNodes(), edit.path) && !nodeAt(next.table.all, edit.path)) {
      this.refuse({
        code: 'node_gone',
        message: msg('That move is no longer in the study.'),
        edit,
      });
    }
  }

  private lose(isFinal: boolean): void {
    this.queue.connect(null);
    this.shown?.following.setLeader(undefined);
    if (isFinal || this.isClosing) {
      this.socket.close();
      this.status = 'ended';
      this.mayEdit = false;
    } else if (this.status === 'online') {
      this.status = 'offline';
    }
    if (isFinal && this.problem?.code === 'not_found') {
      for (const edit of this.queue.edits) this.refuse({ ...this.problem, edit });
      this.queue.clear();
    }
    this.notify();
  }
}
