import { msg, str } from '@lit/localize';
import { turnOf } from '../model/fen';
import { play } from '../model/moves';
import { isNag, nagOfSymbol } from '../model/nags';
import type { NodeTable } from '../model/node-table';
import type { Tags } from '../model/tags';
import { UnreadableError } from '../model/unreadable';
import { variantNamed } from '../model/variant';
import { readComment } from './comment';
import { SECOND_GAME } from './header';
import { toEnglish, type Language } from './languages';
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

  constructor(
    private readonly table: NodeTable,
    private readonly tags: Tags,
    private readonly language: Language,
  ) {
    this.numbersAheadBy = tags.get('FEN') ? undefined : 0;
  }

  take(token: Token): void {
    const { kind, text } = token;
    if (kind === 'tag' || (this.ended && kind !== 'comment'))
      throw new UnreadableError(SECOND_GAME);
    if (kind === 'number') this.readNumber(text);
    else if (kind === 'open') this.open();
    else if (kind === 'close') this.close();
    else if (kind === 'result') this.readResult(text);
    else if (kind === 'word' && nagOfSymbol(text) === undefined) this.move(text);
    else if (this.pending) this.pending.push(token);
    else this.annotate(token, 'comment');
  }

  finish(): void {
    if (this.resumeAt.length > 0) throw new UnreadableError(msg('A variation is never closed.'));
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
    const played = play(
      fen,
      toEnglish(text, this.language),
      variantNamed(this.tags.get('Variant')),
    );
    if (!played)
      throw new UnreadableError(msg(str`“${text}” is not a legal move here, or is ambiguous.`));
    this.at = this.table.add(this.at, played);
    this.lineIsEmpty = false;
    this.attachPending('commentBefore');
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
    const nag = nagOfSymbol(text) ?? Number(text.slice(1));
    if (!isNag(nag)) throw new UnreadableError(msg(str`“${text}” is not a NAG.`));
    this.table.annotate(node.id, { nags: [...new Set([...(node.nags ?? []), nag])] });
  }
}
