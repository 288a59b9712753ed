import type { Path, StudyPerson } from '../../core/protocol/studies';
import type { Game } from '../tree/model/contract';
import { furthestAlong, pathOf } from './edits';

/** A held arrow key repeats faster than the others need to hear of it. */
const TELL_GAP_MS = 80;

/** Keeps a follower's cursor with the leader's, and tells the others where a leader is. */
export class Following {
  /** False once this person has moved the cursor themselves, unless they lead. */
  isOn = true;
  private leader?: StudyPerson;
  private leadersPath?: Path;
  private isArriving = true;
  private isMovedByOthers = false;
  private telling?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly game: Game,
    private readonly tell: (path: Path) => void,
    onWandered: () => void,
  ) {
    this.byOthers(() =>
      game.subscribe('cursor', () => {
        if (this.leader?.you) this.tellSoon();
        else if (this.isOn && !this.isMovedByOthers) {
          this.isOn = false;
          onWandered();
        }
      }),
    );
  }

  /** Undefined while the leader is away, or the connection is. */
  setLeader(leader: StudyPerson | undefined): void {
    const beginsToLead = leader?.you && !this.leader?.you;
    this.leader = leader;
    this.isArriving = false;
    if (beginsToLead) {
      this.isOn = true;
      this.tellSoon();
    }
    this.catchUp();
  }

  setLeadersPath(path: Path): void {
    this.leadersPath = path;
    // So that a leader's second tab, or a reload, does not take everyone back to the start.
    if (this.isArriving) this.byOthers(() => this.goTo(path));
    else this.catchUp();
  }

  resume(): void {
    this.isOn = true;
    this.catchUp();
  }

  /** Makes a change that may move the cursor, or bring the move at which the leader is. */
  byOthers(change: () => void): void {
    this.isMovedByOthers = true;
    change();
    const { isOn, leader, leadersPath } = this;
    if (isOn && leader && !leader.you && leadersPath) this.goTo(leadersPath);
    this.isMovedByOthers = false;
  }

  private goTo(path: Path): void {
    this.game.goToMove(furthestAlong(this.game.getNodes(), path)?.id ?? 0);
  }

  private catchUp(): void {
    this.byOthers(() => undefined);
  }

  private tellSoon(): void {
    this.telling ??= setTimeout(() => {
      this.telling = undefined;
      this.tell(pathOf(this.game.getNodes(), this.game.getCurrentNodeId()));
    }, TELL_GAP_MS);
  }
}
