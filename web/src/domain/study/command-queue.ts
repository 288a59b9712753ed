import type { Edit, StudyCommand } from '../../core/protocol/studies';
import { newCommandId } from '../../platform/net/command-id';

/** A comment is sent once its author pauses, since two people's single letters cannot be merged. */
const TYPING_PAUSE_MS = 800;
const RETRY_MS = 1000;

type PendingCommand = StudyCommand & { readonly id: string };
export type PendingEdit = Edit & { readonly id: string };

/** Where the edits that the server has not answered wait for the next visit. */
export interface EditStore {
  read(): readonly PendingEdit[];
  write(edits: readonly PendingEdit[]): void;
}

/**
 * The commands that the server has yet to answer. They are sent one at a time, so that one which
 * has to be sent again cannot be overtaken by those that build on it.
 */
export class CommandQueue {
  private commands: readonly PendingCommand[];
  /** The server may have these already, so they must stay as they are. */
  private readonly sent: Set<string>;
  private send: ((command: PendingCommand) => void) | null = null;
  private isAwaitingAnswer = false;
  private retry?: ReturnType<typeof setTimeout>;
  private typing?: ReturnType<typeof setTimeout>;

  constructor(private readonly store?: EditStore) {
    this.commands = store?.read() ?? [];
    this.sent = new Set(this.commands.map(({ id }) => id));
  }

  get length(): number {
    return this.commands.length;
  }

  get edits(): PendingEdit[] {
    return this.commands.filter((command) => 'path' in command || 'name' in command);
  }

  /** The command that an answer would be for. */
  get current(): PendingCommand | undefined {
    return this.isAwaitingAnswer ? this.commands[0] : undefined;
  }

  add(command: StudyCommand): void {
    const last = this.commands.at(-1);
    const id = newCommandId();
    const goesOnTyping =
      command.type === 'set_comment' &&
      last?.type === 'set_comment' &&
      last.path.join() === command.path.join() &&
      !this.sent.has(last.id);
    this.keep(
      goesOnTyping
        ? [...this.commands.slice(0, -1), { ...command, id, was: last.was }]
        : [...this.commands, { ...command, id }],
    );
    if (command.type === 'set_comment') {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
      this.sendNext();
    } else {
      this.flush();
    }
  }

  /** Stops waiting for the rest of a comment. */
  flush(): void {
    clearTimeout(this.typing);
    this.typing = undefined;
    this.sendNext();
  }

  /** Sends through this function from now on. Null says that there is no connection. */
  connect(send: ((command: PendingCommand) => void) | null): void {
    clearTimeout(this.retry);
    this.send = send;
    this.resume();
  }

  /** The current command has been stored, or refused for good. */
  settle(): void {
    const [settled, ...rest] = this.commands;
    this.sent.delete(settled?.id ?? '');
    this.keep(rest);
    this.resume();
  }

  retryLater(): void {
    this.isAwaitingAnswer = false;
    this.retry = setTimeout(() => this.resume(), RETRY_MS);
  }

  clear(): void {
    this.keep([]);
  }

  private keep(commands: readonly PendingCommand[]): void {
    this.commands = commands;
    this.store?.write(this.edits);
  }

  private resume(): void {
    this.isAwaitingAnswer = false;
    this.retry = undefined;
    this.sendNext();
  }

  private sendNext(): void {
    const [next] = this.commands;
    if (!next || !this.send || this.isAwaitingAnswer || this.retry !== undefined) return;
    if (this.typing !== undefined && this.length === 1) return;
    this.isAwaitingAnswer = true;
    this.sent.add(next.id);
    this.send(next);
  }
}
