// How a player's phantoms stood during their latest games, kept for the review.

import type { Color } from '../../core/chess/piece';
import { parsePlacement, writePlacement, type Placement } from '../../core/chess/placement';
import { keyOf } from '../../platform/storage/player-keys';
import { StoredValue, type Fields } from '../../platform/storage/stored-value';

const GAMES_KEPT = 20;
const CHANGES_KEPT = 200;

/** From this many moves on, the phantoms were as in this first field of a FEN. */
type Change = readonly [ply: number, board: string];

interface Stored {
  /** The latest last. */
  readonly games: readonly (readonly [id: string, changes: readonly Change[]])[];
}

export class PhantomHistory {
  private readonly stored: StoredValue<Stored>;

  constructor(
    private readonly gameId: string,
    username?: string,
  ) {
    this.stored = new StoredValue(keyOf('bc:phantom-history', username), 1, parseStored);
  }

  /** False unless the player moved a phantom in this game, and in this browser. */
  get exists(): boolean {
    return this.changes.length > 0;
  }

  note(ply: number, phantoms: Placement): void {
    const earlier = this.changes.filter(([from]) => from < ply).slice(0, CHANGES_KEPT);
    const changes = [...earlier, [ply, writePlacement(phantoms)] as const];
    const others = this.stored.read()?.games.filter(([id]) => id !== this.gameId) ?? [];
    this.stored.write({ games: [...others, [this.gameId, changes] as const].slice(-GAMES_KEPT) });
  }

  /** Returns those that `you` had placed, apart from any under a piece of your own. */
  at(ply: number, board: string, you: Color): Placement {
    const [, phantoms = ''] = this.changes.findLast(([from]) => from <= ply) ?? [];
    const pieces = parsePlacement(board);
    return new Map(
      [...parsePlacement(phantoms)].filter(
        ([at, { color }]) => color !== you && pieces.get(at)?.color !== you,
      ),
    );
  }

  private get changes(): readonly Change[] {
    return this.stored.read()?.games.find(([id]) => id === this.gameId)?.[1] ?? [];
  }
}

function parseStored(fields: Fields): Stored | null {
  const stored = fields as unknown as Stored;
  // Anything of another shape throws here, and is then taken as damaged.
  const isWhole = stored.games.every(([, changes]) =>
    changes.every(([ply, board]) => Number.isInteger(ply) && typeof board === 'string'),
  );
  return isWhole ? { games: stored.games } : null;
}
