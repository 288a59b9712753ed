import { readFen, STANDARD_FEN } from '../model/fen';
import type { Contents } from '../model/contents';
import { play } from '../model/moves';
import { isNag, nagOfSymbol } from '../model/nags';
import { NodeTable } from '../model/node-table';
import { Tags } from '../model/tags';
import { UnreadableError } from '../model/unreadable';
import { readComment } from './comment';
import { errorAt, tokensOf, type Token } from './tokens';

const STANDARD_VARIANTS = /^(standard|chess|normal|from position|)$/i;
const SECOND_GAME = 'A second game begins here, and only one can be read.';

/** Reads one game, whole. Throws `UnreadableError`, naming the line. */
export function readPgn(text: string): Contents {
  const pgn = text.replace(/\r\n?/g, '\n');
  const tokens = [...tokensOf(pgn)];
  const firstMove = tokens.findIndex(({ kind }) => kind !== 'tag' && kind !== 'comment');
  const isOwnTag = ({ kind }: Token, index: number) =>
    kind === 'tag' && (firstMove < 0 || index < firstMove);

  const tags = new Tags();
  for (const { text: name, value } of tokens.filter(isOwnTag)) {
    tags.set(name, value.replace(/\\(["\\])/g, '$1'));
  }
  const variant = tags.get('Variant') ?? '';
  if (!STANDARD_VARIANTS.test(variant)) {
    throw new UnreadableError(`Only standard chess can be read, not ${variant}.`);
  }

  const table = new NodeTable(readFen(tags.get('FEN') ?? STANDARD_FEN).fen);
  const reader = new MovetextReader(table, tags);
  let offset = 0;
  try {
    for (const token of tokens.filter((each, index) => !isOwnTag(each, index))) {
      offset = token.offset;
      reader.take(token);
    }
    reader.finish();
  } catch (error) {
    throw error instanceof UnreadableError ? errorAt(pgn, offset, error.message) : error;
  }
  return { table, tags };
}

class MovetextReader {
  /** The node that the next move is played from. */
  private at = 0;
  /** For each open variation, the node to return to when it closes. */
  private readonly resumeAt: number[] = [];
  /** Comments and NAGs that came after a bracket or move number, and so belong to the next move. */
  private pending: Token[] | null = null;
  private lineIsEmpty = true;
  private ended = false;

  constructor(
    private readonly table: NodeTable,
    private readonly tags: Tags,
  ) {}

  take(token: Token): void {
    const { kind, text } = token;
    if (kind === 'tag' || (this.ended && kind !== 'comment'))
      throw new UnreadableError(SECOND_GAME);
    if (kind === 'number') this.pending ??= [];
    else if (kind === 'open') this.open();
    else if (kind === 'close') this.close();
    else if (kind === 'result') this.readResult(text);
    else if (kind === 'word' && nagOfSymbol(text) === undefined) this.move(text);
    else if (this.pending) this.pending.push(token);
    else this.annotate(token, 'comment');
  }

  finish(): void {
    if (this.resumeAt.length > 0) throw new UnreadableError('A variation is never closed.');
    this.attachPending('comment');
  }

  private move(text: string): void {
    const played = play(this.table.get(this.at).fen, text);
    if (!played) throw new UnreadableError(`“${text}” is not a legal move here, or is ambiguous.`);
    this.at = this.table.add(this.at, played);
    this.lineIsEmpty = false;
    this.attachPending('commentBefore');
  }

  private open(): void {
    if (this.lineIsEmpty) throw new UnreadableError('A variation must follow a move.');
    this.attachPending('comment');
    this.resumeAt.push(this.at);
    this.at = this.table.get(this.at).parentId;
    this.pending = [];
    this.lineIsEmpty = true;
  }

  private close(): void {
    const resumeAt = this.resumeAt.pop();
    if (resumeAt === undefined) throw new UnreadableError('“)” closes no variation.');
    // A variation with comments but no moves annotates the move before it.
    if (this.lineIsEmpty) this.at = resumeAt;
    this.attachPending('comment');
    this.at = resumeAt;
    this.lineIsEmpty = false;
  }

  private readResult(text: string): void {
    if (this.resumeAt.length > 0) throw new UnreadableError('A variation is never closed.');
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
    if (!isNag(nag)) throw new UnreadableError(`“${text}” is not a NAG.`);
    this.table.annotate(node.id, { nags: [...new Set([...(node.nags ?? []), nag])] });
  }
}
