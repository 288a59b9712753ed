import type { Edit, StudyCommand } from '../../core/protocol/studies';
import { newCommandId } from '../../platform/net/command-id';

/** Keystrokes within this time are sent as one edit. */
const TYPING_PAUSE_MS = 400;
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
  private pause?: ReturnType<typeof setTimeout>;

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
    this.sendNext();
  }

  /** Sends through this function from now on. Null says that there is no connection. */
  connect(send: ((command: PendingCommand) => void) | null): void {
    clearTimeout(this.pause);
    this.send = send;
    this.resume();
  }

  /** The current command has been stored, or refused for good. */
  settle(): void {
    const [settled, ...rest] = this.commands;
    this.sent.delete(settled?.id ?? '');
    this.keep(rest);
    if (settled?.type === 'set_comment' && rest.length < 2) this.resumeIn(TYPING_PAUSE_MS);
    else this.resume();
  }

  retryLater(): void {
    this.resumeIn(RETRY_MS);
  }

  clear(): void {
    this.keep([]);
  }

  private keep(commands: readonly PendingCommand[]): void {
    this.commands = commands;
    this.store?.write(this.edits);
  }

  private resumeIn(delay: number): void {
    this.isAwaitingAnswer = false;
    this.pause = setTimeout(() => this.resume(), delay);
  }

  private resume(): void {
    this.isAwaitingAnswer = false;
    this.pause = undefined;
    this.sendNext();
  }

  private sendNext(): void {
    const [next] = this.commands;
    if (!next || !this.send || this.isAwaitingAnswer || this.pause !== undefined) return;
    this.isAwaitingAnswer = true;
    this.sent.add(next.id);
    this.send(next);
  }
}
