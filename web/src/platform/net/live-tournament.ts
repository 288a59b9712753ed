import type { Participation, Tournament, TournamentFrame } from '../../core/protocol/tournaments';
import type { Wire } from '../../core/protocol/wire';
import { Observable } from '../state/observable';
import { UNREACHABLE } from './http';
import { identity } from './identity';
import { wordRefusal } from './refusals';
import { Socket } from './socket';

type Message = TournamentFrame | Wire['Pong' | 'ErrorFrame'];

/** A tournament and this player's part in it, kept up to date until the signal aborts. */
export class LiveTournament extends Observable {
  details?: Tournament;
  /** Null for a guest, who can take no part. */
  own: Participation | null = null;
  /** Why it is missing or may be out of date. */
  problem = '';
  private readonly token = identity.username ? identity.token : undefined;
  private socket: Socket<Message>;

  constructor(
    private readonly id: string,
    /** An arena has too many games to send them all. With 0, no format sends any. */
    private lastGames: number | undefined,
    signal: AbortSignal,
  ) {
    super();
    this.socket = this.connect();
    signal.addEventListener('abort', () => this.socket.close());
  }

  private connect(): Socket<Message> {
    const query = this.lastGames === undefined ? '' : `?lastGames=${this.lastGames}`;
    return new Socket({
      path: () => `/tournaments/${this.id}/ws${query}`,
      token: () => this.token,
      isUrgent: true,
      onMessage: (message) => this.receive(message),
      onLost: () => this.report(this.problem || UNREACHABLE),
    });
  }

  private receive(message: Message): void {
    if (message.type === 'error') {
      if (message.code === 'unauthorized' && this.token) identity.onRefused(this.token);
      this.report(wordRefusal(message));
    } else if (message.type === 'tournament') {
      this.show(message);
    }
  }

  private show({ details, me }: TournamentFrame): void {
    if (this.lastGames && details.format !== 'arena' && details.games.length === this.lastGames) {
      // A crosstable needs every game.
      this.lastGames = undefined;
      this.socket.close();
      this.socket = this.connect();
      return;
    }
    this.details = details;
    this.own = me;
    this.report('');
  }

  private report(problem: string): void {
    this.problem = problem;
    this.notify();
  }
}
