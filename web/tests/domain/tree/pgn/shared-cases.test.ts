// The cases that the server's reader must agree on.

import { describe, expect, it } from 'vitest';
import cases from '../../../../../testkit/pgn_cases.json';
import { createGame, UnreadableError } from '../../../../src/domain/tree';
import { uciOf } from '../../../../src/domain/tree/model/moves';

describe('the reader', () => {
  it.each(cases.filter(({ moves }) => moves))('reads $name', ({ pgn, moves, result, nags }) => {
    const game = createGame(createGame(pgn).getPgn());
    const nodes = Object.values(game.getNodes()).slice(1);
    expect(nodes.map(uciOf).join(' ')).toBe(moves);
    expect(nodes.flatMap((node) => node.nags ?? [])).toEqual(nags ?? []);
    expect(game.getPgn()).toContain(`[Result "${result ?? '*'}"]`);
  });

  it.each(cases.filter(({ fen }) => fen))('begins at $name', ({ pgn, fen }) => {
    expect(createGame(createGame(pgn).getPgn()).getNodes()[0]?.fen).toBe(fen);
  });

  it.each(cases.filter(({ problem }) => problem))('refuses $name', ({ pgn, problem }) => {
    expect(() => createGame(pgn)).toThrow(UnreadableError);
    expect(() => createGame(pgn)).toThrow(problem);
  });
});
