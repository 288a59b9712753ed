import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { playLine } from '../../../domain/tree/model/moves';
import { LightElement } from '../../../platform/ui/element';
import { message, retryButton } from '../../../platform/ui/message';
import { setTitle } from '../../../platform/ui/title';
import { PuzzleSource } from '../storage/puzzle-source';
import { blindPuzzle } from './blind-puzzle';
import type { Puzzle } from '../model/puzzle';
import { titleOf } from '../model/wording';

const ALL_PUZZLES = html`<a class="button primary" href="/puzzles">${msg('See all puzzles')}</a>`;

/** Base class for the pages about one puzzle. It finds the puzzle, or shows why it cannot. */
export abstract class PuzzlePage<Opened> extends LightElement {
  @property() puzzleId = '';

  @state() protected opened?: Opened;
  @state() private blind?: Puzzle;
  protected readonly source = new PuzzleSource(this);

  /** Called once, with a puzzle whose solution is legal. */
  protected abstract open(puzzle: Puzzle): Opened;
  protected abstract show(opened: Opened): TemplateResult;

  protected override willUpdate(): void {
    if (this.opened ?? this.blind) return;
    const puzzle = this.source.find(this.puzzleId);
    setTitle(puzzle ? titleOf(puzzle) : msg('Puzzle'));
    if (puzzle?.blind) this.blind = puzzle;
    else if (puzzle && isPlayable(puzzle)) this.opened = this.open(puzzle);
  }

  protected override render(): TemplateResult {
    if (this.opened) return this.show(this.opened);
    if (this.blind) return blindPuzzle(this.blind, this.source.next(this.blind));
    const { loading, problem, load } = this.source.own;
    if (loading) return message(msg('Fetching the puzzle…'), msg('It appears in a moment.'));
    if (problem)
      return message(
        msg('The puzzle did not load'),
        problem,
        retryButton(() => void load()),
      );
    const advice = msg('A puzzle opens only in the browser that loaded it, or that has its game.');
    return message(msg('No such puzzle here'), advice, ALL_PUZZLES);
  }
}

function isPlayable({ fen, solution }: Puzzle): boolean {
  return solution.length > 0 && playLine(fen, solution).length === solution.length;
}
