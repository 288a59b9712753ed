import { describe, expect, it } from 'vitest';
import { createGame, UnreadableError } from '../../../../src/domain/tree';
import { readFen } from '../../../../src/domain/tree/model/fen';

const movesOf = (pgn: string) =>
  createGame(pgn).getPgn().split('\n\n')[1]?.replaceAll('\n', ' ').trim();

describe('a round trip', () => {
  it.each([
    '{ Before the game } 1. e4 $1 $14 { After } 1... e5 ( { Before } 1... c5 2. Nf3 ( 2. c3 ) ) *',
    '1. e4 { [%eval 0.3,20] [%clk 0:04:58] [%csl Re4] [%cal Gd2d4,Bg1f3] Text } 1-0',
    '1. e4 { After } 1... { Before } e5 *',
    '{ [%try any no_any] [%try e2d3 illegal_move] [%try e2d3 illegal_move] } 1. e4 *',
    '1. e4 { [%call white_moved] [%call pawn_tries 2] [%try e7d6 illegal_move] Text } *',
    '1. e4 e5 ( 1... -- 2. d4 -- 3. c4 ) 2. Nf3 *',
    '1. e4 ( 1. e4 c5 ) 1... e5 *',
  ])('keeps %s', (pgn) => {
    expect(movesOf(pgn)).toBe(pgn);
  });

  it('keeps tags, their spelling and a start with Black to move', () => {
    const pgn = createGame(
      '[WhiteElo "1500"]\n[FEN "4k3/8/8/8/8/8/8/4K2R b K - 3 40"]\n40... Kd7 41. O-O',
    ).getPgn();
    expect(pgn).toContain('[Result "*"]\n[WhiteElo "1500"]\n[FEN "4k3');
    expect(pgn).toContain('40... Kd7 41. O-O *');
  });

  it.each([
    'a } b { c',
    '[%cal Ge2e4] [%clk 1]',
    '&#125; &#38;',
    'one\n\n% two\n[Event "x"]',
    '\\',
  ])('keeps %j as text', (text) => {
    const game = createGame('1. e4 e5');
    game.setComment(1, text);
    expect(createGame(game.getPgn()).getNodes()).toEqual(game.getNodes());
    expect(game.getNodes()[1]?.comment).toBe(text);
  });

  it.each(['The "Rook"', 'ends in \\', '"] [Black "x'])('keeps the tag %j', (white) => {
    const game = createGame();
    game.setTag('White', white);
    expect(createGame(game.getPgn()).getRecord()).toMatchObject({ white, black: '?' });
  });

  it("keeps each author's mark, and out of the comment's words", () => {
    const marks = ['[%anno "Alder", alder]', '[%anno "Birch", birch]'];
    const pgn = `1. d4 { ${marks[0]} Solid. } { ${marks[1]} Too slow. } *`;
    expect(createGame(pgn).getNodes()[1]?.comment).toBe('Solid. Too slow.');
    expect(movesOf(pgn)).toBe(`1. d4 { ${marks.join(' ')} Solid. Too slow. } *`);
  });

  it('handles 12,000 plies', () => {
    const game = createGame(createGame('Nf3 Nf6 Ng1 Ng8 '.repeat(3000)).getPgn());
    game.goToEnd();
    expect(game.getCurrentNodeId()).toBe(12_000);
    game.deleteVariation(1);
    expect(game.getCurrentNodeId()).toBe(0);
  }, 30_000);

  it('handles variations nested 1,000 deep', () => {
    const levels = 'Nf6 (Nc6 Nc3 (Ng1 Nf6 (Nb8 Nc3 (Nf3 '.repeat(250);
    const nodes = createGame(`Nf3 ${levels}${')'.repeat(1000)}`);
    expect(createGame(nodes.getPgn()).getNodes()).toEqual(nodes.getNodes());
  }, 30_000);
});

describe('the reader', () => {
  it.each([
    ['\ufeff1.e4!? e5?! ; aside\r2.♘f3 +- ½–½', '1. e4 $5 e5 $6 { aside } 2. Nf3 $18 1/2-1/2'],
    ['e4 a6 e5 d5 exd6 e.p. *', '1. e4 a6 2. e5 d5 3. exd6 *'],
    ['[FEN "7k/P7/8/8/8/8/8/4K2R b K"] 1… Kg7 2. 0-0 Kg6 a8Q', '1... Kg7 2. O-O Kg6 3. a8=Q *'],
    ['1. e4 ({words alone}) *', '1. e4 { words alone } *'],
  ])('understands %j', (pgn, moves) => {
    expect(movesOf(pgn)).toBe(moves);
  });

  it.each([
    ['1. e4 e5\n2. Ke3', 'Line 2: “Ke3” is not a legal move'],
    ['1. e4 banana e5', '“banana”'],
    ['1. e4 { open', 'comment is never closed'],
    ['1. e4 (1. d4', 'variation is never closed'],
    ['1. e4 )', 'closes no variation'],
    ['(1. e4)', 'must follow a move'],
    ['1. e4 $999', 'not a NAG'],
    ['1. e4 * 1. d4', 'second game'],
    ['1. e4\n[Event "2"]', 'Line 2: A second game'],
    ['[Event oops]', 'A tag should look like'],
    ['[Variant "Atomic"] 1. e4', 'not Atomic'],
    ['1. e4 f5 2. Qh5+ --', '“--”'],
    ['8/8/8/8/8/8/8/8 w - - 0 1', 'one king'],
    ['8/8/8 w', 'not a FEN'],
  ])('refuses %j', (pgn, problem) => {
    expect(() => createGame(pgn)).toThrow(UnreadableError);
    expect(() => createGame(pgn)).toThrow(problem);
  });

  it.each(['', ' bm O-O; c1 "Text";', ' c1 "Text"', '\nbm Rh8+;\n'])(
    'takes a FEN with %j for a position',
    (rest) => {
      expect(createGame(`4k3/8/8/8/8/8/8/4K2R w K -${rest}`).getNodes()).toHaveLength(1);
    },
  );

  it('reads EPD operations', () => {
    expect(readFen('4k3/8/8/8/8/8/8/4K2R w K - bm O-O Rh8+; id "a; b"; fmvn 9;')).toEqual({
      fen: '4k3/8/8/8/8/8/8/4K2R w K - 0 9',
      ops: { bm: 'O-O Rh8+', id: 'a; b', fmvn: '9' },
    });
  });
});
