import { msg } from '@lit/localize';
import { Chess, IllegalSetup } from 'chessops/chess';
import { makeFen, parseFen } from 'chessops/fen';
import { parsePlacement } from '../../../core/chess/placement';
import { UnreadableError } from './unreadable';

export const STANDARD_FEN = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

export interface ParsedFen {
  /** Six fields, with no castling or en passant right that the position cannot have. */
  readonly fen: string;
  /** EPD operations, such as `{bm: 'Nf3', id: 'Study 1'}`. */
  readonly ops: Readonly<Record<string, string>>;
}

const FIELDS = /^(\S+)(?:\s+(\S+))?(?:\s+(\S+))?(?:\s+(\S+))?(?:\s+(\d+)(?:\s+(\d+))?)?(\s.*)?$/s;
const OPERATION = /\s*([A-Za-z]\w*)((?:"[^"]*"|[^;"])*)(?:;|$)/gy;

const IMPOSSIBLE: Partial<Record<string, string>> = {
  [IllegalSetup.OppositeCheck]: msg('The side that is not to move is in check.'),
  [IllegalSetup.PawnsOnBackrank]: msg('A pawn cannot stand on the first or last rank.'),
};

const CASTLING_HOMES = [
  { right: 'K', color: 'w', king: 'e1', rook: 'h1' },
  { right: 'Q', color: 'w', king: 'e1', rook: 'a1' },
  { right: 'k', color: 'b', king: 'e8', rook: 'h8' },
  { right: 'q', color: 'b', king: 'e8', rook: 'a8' },
] as const;

/** Reads a FEN, which may lack its later fields, or a line of EPD. Throws `UnreadableError`. */
export function readFen(text: string): ParsedFen {
  const [, board = '', turn = 'w', castling = '-', passant = '-', clock, number, rest = ''] =
    FIELDS.exec(text.trim()) ?? [];
  const ops = readOperations(rest);
  const counters = [clock ?? ops.hmvc ?? '0', number ?? ops.fmvn ?? '1'];
  const rights = possibleCastling(board).filter((right) => castling.includes(right));
  const setup = parseFen([board, turn, rights.join('') || '-', passant, ...counters].join(' '));
  if (setup.isErr || setup.value.pockets || !/^(-|[KQkq]+)$/.test(castling)) {
    throw new UnreadableError(msg('That is not a FEN of standard chess.'));
  }

  const position = Chess.fromSetup(setup.value);
  if (position.isErr) {
    throw new UnreadableError(
      IMPOSSIBLE[position.error.message] ?? msg('Each side needs one king.'),
    );
  }
  return { fen: makeFen(position.value.toSetup()), ops };
}

/** The castling rights, out of `KQkq`, whose king and rook are on their starting squares. */
export function possibleCastling(board: string): string[] {
  const placement = parsePlacement(board);
  return CASTLING_HOMES.filter(({ color, king, rook }) => {
    const [onKing, onRook] = [placement.get(king), placement.get(rook)];
    const bothOwn = onKing?.color === color && onRook?.color === color;
    return bothOwn && onKing.type === 'k' && onRook.type === 'r';
  }).map(({ right }) => right);
}

export function turnOf(fen: string): 'w' | 'b' {
  return fen.split(' ')[1] === 'b' ? 'b' : 'w';
}

function readOperations(text: string): ParsedFen['ops'] {
  const operations = [...text.matchAll(OPERATION)];
  const unread = text.slice(operations.reduce((length, [whole]) => length + whole.length, 0));
  if (unread) throw new UnreadableError(`“${unread.trim()}” is no part of a FEN.`);
  return Object.fromEntries(
    operations.map(([, name = '', value = '']) => [
      name,
      value.trim().replace(/^"([^"]*)"$/, '$1'),
    ]),
  );
}
