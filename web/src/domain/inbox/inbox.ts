import type { InboxContents, Notice } from '../../core/protocol/inbox';
import type { PublicGame } from '../../core/protocol/players';
import type { UnfinishedGame } from '../../core/protocol/resources';
import { OwnSocket } from '../../platform/net/own-socket';
import { Observable } from '../../platform/state/observable';
import { isCorrespondence } from '../game/clock';
import { missedNews, type News } from './news';

/** The player's challenges and unfinished games, kept up to date on every page. */
export class Inbox extends Observable {
  /** The latest event that the game on screen does not show, until it is dismissed. */
  news: News | null = null;
  /** Called once for all news, also for what the game on screen shows. */
  onNews?: (news: News, isOnScreen: boolean) => void;
  private contents: InboxContents | null = null;
  private socket: OwnSocket | null = null;
  private gameOnScreen?: string;
  /** What the player knows of, as `type game`, so that no news is told twice. */
  private readonly told = new Set<string>();

  get challenges(): readonly PublicGame[] {
    return this.contents?.incoming ?? [];
  }

  /** The games in which it is the player's move, with the least time left first. */
  get toMove(): readonly UnfinishedGame[] {
    const timeLeft = ({ clock, you }: UnfinishedGame) => clock?.[you] ?? Number.MAX_SAFE_INTEGER;
    return this.games.filter(isToMove).sort((a, b) => timeLeft(a) - timeLeft(b));
  }

  get others(): readonly UnfinishedGame[] {
    return this.games.filter((game) => !isToMove(game));
  }

  /** How many things wait for the player elsewhere. A live opponent waits even on their own turn. */
  get waiting(): number {
    const games = this.games.filter((game) => isToMove(game) || isLive(game));
    return [...this.challenges, ...games].filter(({ id }) => id !== this.gameOnScreen).length;
  }

  /** Whether the news stays until it is noticed, since someone is waiting for the player. */
  get isNewsLasting(): boolean {
    const { news } = this;
    return news !== null && (news.type === 'game_started' || news.game === this.gameOnScreen);
  }

  /** Call it whenever the player or the page may have changed. */
  follow(token: string | undefined, gameOnScreen: string | undefined): void {
    // The player's own moves make no notice, so look again after a game's page.
    if (this.gameOnScreen && this.gameOnScreen !== gameOnScreen) this.refresh();
    this.gameOnScreen = gameOnScreen;
    if (token !== this.socket?.token) this.listenAs(token);
    if (this.news?.game === gameOnScreen || this.news?.type === 'study') this.news = null;
    this.notify();
  }

  refresh(): void {
    this.socket?.refresh();
  }

  readonly dismiss = (): void => {
    this.news = null;
    this.notify();
  };

  private get games(): readonly UnfinishedGame[] {
    return this.contents?.games ?? [];
  }

  private listenAs(token: string | undefined): void {
    this.socket?.close();
    this.socket = this.contents = this.news = null;
    if (!token) return;
    this.socket = new OwnSocket(token, {
      onNotice: (notice) => this.onNotice(notice),
      onContents: (contents) => this.onContents(contents),
    });
  }

  private onNotice(notice: Notice): void {
    if (notice.type !== 'your_turn' || notice.game !== this.gameOnScreen) this.refresh();
    // The first turn comes with the start, which is the greater news.
    if (notice.type !== 'your_turn' || notice.ply > 0) this.tell(notice);
    this.notify();
  }

  private onContents(contents: InboxContents): void {
    for (const news of this.contents ? missedNews(this.contents, contents) : []) this.tell(news);
    this.contents = contents;
    this.notify();
  }

  private tell(news: News): void {
    const key = `${news.type} ${news.game}`;
    if (news.type !== 'your_turn' && this.told.has(key)) return;
    this.told.add(key);
    this.onNews?.(news, news.game === this.gameOnScreen);
    const isOwnDoing = news.type === 'game_started' && news.opponent?.bot;
    const isShownByPage = news.game === this.gameOnScreen && news.type !== 'study';
    if (isShownByPage || isOwnDoing) return;
    // Nobody needs telling that they have declined, or that an invitation has lapsed.
    const wasOffered = this.challenges.some(({ id }) => id === news.game);
    if (news.type !== 'game_ended' || news.result || (news.declined && !wasOffered)) {
      this.news = news;
    } else if (this.news?.game === news.game) {
      this.news = null;
    }
  }
}

function isToMove({ status, toMove, you }: UnfinishedGame): boolean {
  return status === 'active' && toMove === you;
}

function isLive({ status, clock, seats }: UnfinishedGame): boolean {
  return status === 'active' && !isCorrespondence(clock ?? null) && !seats.w?.bot && !seats.b?.bot;
}

export const inbox = new Inbox();
