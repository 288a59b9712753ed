import { msg, str } from '@lit/localize';
import { turnOf } from '../model/fen';
import { play, uciOf, type Played } from '../model/moves';
import { isNag } from '../model/nags';
import type { NodeTable } from '../model/node-table';
import type { Tags } from '../model/tags';
import { UnreadableError } from '../model/unreadable';
import { variantNamed } from '../model/variant';
import { readComment } from './comment';
import { SECOND_GAME } from './header';
import { spellingsOf, toEnglish, type Language } from './languages';
import { nagOf } from './notation';
import { beginsWithMoves } from './punctuation';
import type { Token } from './tokens';

/** Builds the tree token by token. Its methods throw `UnreadableError`. */
export class MovetextReader {
  /** The node that the next move is played from. */
  private at = 0;
  /** For each open variation, the node to return to when it closes. */
  private readonly resumeAt: number[] = [];
  /** Comments and NAGs that came after a bracket or move number, and so belong to the next move. */
  private pending: Token[] | null = null;
  private lineIsEmpty = true;
  private ended = false;
  /** The move number written before the next move. */
  private number: string | null = null;
  /** A FEN's move number is often a placeholder, so the first written one sets the count. */
  private numbersAheadBy: number | undefined;
  /** A comment after `;` that reads like the rest of the game, until a move follows it. */
  private movesInComment: string | null = null;

  constructor(
    private readonly table: NodeTable,
    private readonly tags: Tags,
    private readonly language: Language,
    /** In a game whose piece letters are lower case, a `b` is as likely a bishop as a file. */
    private isLowerCase: boolean,
  ) {
    this.numbersAheadBy = tags.get('FEN') ? undefined : 0;
  }

  take(token: Token): void {
    const { kind, text } = token;
    if (kind === 'tag' || (this.ended && kind !== 'comment'))
      throw new UnreadableError(SECOND_GAME);
    if (kind === 'fen')
      throw new UnreadableError(
        msg('A FEN stands among the moves. Put it before them, or in { }.'),
      );
    if (token.value === ';' && this.at > 0 && beginsWithMoves(text))
      this.movesInComment = text.trim();
    if (kind === 'number') this.readNumber(text);
    else if (kind === 'open') this.open();
    else if (kind === 'close') this.close();
    else if (kind === 'result') this.readResult(text);
    else if (kind === 'word') this.move(text);
    else if (this.pending) this.pending.push(token);
    else this.annotate(token, 'comment');
  }

  finish(): void {
    if (this.resumeAt.length > 0) throw new UnreadableError(msg('A variation is never closed.'));
    if (this.movesInComment && !this.ended) {
      throw new UnreadableError(
        msg(
          str`A ; makes a comment of “${this.movesInComment}”. Remove it if those moves were played, or else end the game with its result.`,
        ),
      );
    }
    this.attachPending('comment');
  }

  private readNumber(text: string): void {
    this.pending ??= [];
    if (/^\d/.test(text)) this.number = text;
  }

  private checkNumber(fen: string, move: string): void {
    const written = this.number;
    this.number = null;
    if (written === null) return;
    const inFen = Number(fen.split(' ')[5]);
    this.numbersAheadBy ??= parseInt(written) - inFen;
    const due = inFen + this.numbersAheadBy;
    const isWhites = turnOf(fen) === 'w';
    if (parseInt(written) !== due || (isWhites && /(\.\.|…)$/.test(written))) {
      const text = `${written} ${move}`;
      throw new UnreadableError(
        isWhites
          ? msg(str`The move number in “${text}” does not fit: it is White's move ${due}.`)
          : msg(str`The move number in “${text}” does not fit: it is Black's move ${due}.`),
      );
    }
  }

  private move(text: string): void {
    const { fen } = this.table.get(this.at);
    this.checkNumber(fen, text);
    this.at = this.table.add(this.at, this.parse(fen, text));
    this.lineIsEmpty = false;
    this.movesInComment = null;
    this.attachPending('commentBefore');
  }

  private parse(fen: string, text: string): Played {
    const variant = variantNamed(this.tags.get('Variant'));
    const [played, other] = spellingsOf(toEnglish(text, this.language)).flatMap(
      (spelling) => play(fen, spelling, variant) ?? [],
    );
    if (!played)
      throw new UnreadableError(msg(str`“${text}” is not a legal move here, or is ambiguous.`));
    if (other && this.isLowerCase) {
      const [pawns, bishops] = [uciOf(played), uciOf(other)];
      throw new UnreadableError(
        msg(
          str`“${text}” is ambiguous: write ${pawns} for the pawn, or ${bishops} for the bishop.`,
        ),
      );
    }
    this.isLowerCase ||= /^b[xa-h]/.test(text) && played.san.startsWith('B');
    return played;
  }

  private open(): void {
    if (this.lineIsEmpty) throw new UnreadableError(msg('A variation must follow a move.'));
    this.attachPending('comment');
    this.resumeAt.push(this.at);
    this.at = this.table.get(this.at).parentId;
    this.pending = [];
    this.number = null;
    this.lineIsEmpty = true;
  }

  private close(): void {
    const resumeAt = this.resumeAt.pop();
    if (resumeAt === undefined) throw new UnreadableError(msg('“)” closes no variation.'));
    // A variation with comments but no moves annotates the move before it.
    if (this.lineIsEmpty) this.at = resumeAt;
    this.attachPending('comment');
    this.at = resumeAt;
    this.number = null;
    this.lineIsEmpty = false;
  }

  private readResult(text: string): void {
    if (this.resumeAt.length > 0) throw new UnreadableError(msg('A variation is never closed.'));
    const result = text.replaceAll('½', '1/2').replace('–', '-');
    if (result !== '*' && (this.tags.get('Result') ?? '*') === '*') this.tags.set('Result', result);
    this.ended = true;
  }

  private attachPending(field: 'comment' | 'commentBefore'): void {
    for (const token of this.pending ?? []) this.annotate(token, field);
    this.pending = null;
  }

  private annotate({ kind, text }: Token, field: 'comment' | 'commentBefore'): void {
    const node = this.table.get(this.at);
    if (kind === 'comment') {
      this.table.annotate(node.id, readComment(node, text, field));
      return;
    }
    const nag = nagOf(text);
    if (!isNag(nag)) throw new UnreadableError(msg(str`“${text}” is not a NAG.`));
    this.table.annotate(node.id, { nags: [...new Set([...(node.nags ?? []), nag])] });
  }
}
