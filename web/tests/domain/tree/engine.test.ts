import { describe, expect, it, vi } from 'vitest';
import { attachEngine, createGame, type Engine } from '../../../src/domain/tree';

describe('attachEngine', () => {
  function attached(pgn: string) {
    const [onEngine, analyse] = [vi.fn(), vi.fn<Engine['analyse']>()];
    const game = createGame(pgn, { onEngine });
    return { game, onEngine, analyse, detach: attachEngine(game, { id: 'e', analyse }) };
  }

  it('drops an answer about a position that the cursor has left', () => {
    const { game, onEngine, analyse, detach } = attached('1. e4');
    game.goToNext();
    analyse.mock.calls[1]?.[1]({ cp: 2 });
    analyse.mock.calls[0]?.[1]({ cp: 1 });
    detach();
    expect(onEngine.mock.calls).toEqual([
      [{}],
      [{ e: { cp: 2, fen: game.getCurrentFen() } }],
      [{}],
    ]);
  });

  it.each(['1. e4 e5 2. Nf3 Nc6', '1. Nc3 -- 2. Nf3 Nc6'])(
    'sends only the moves that matter for repetition in %s',
    (pgn) => {
      const { game, analyse } = attached(pgn);
      game.goToEnd();
      const startFen = game.getNodes()[2]?.fen;
      expect(analyse.mock.lastCall?.[0]).toMatchObject({ startFen, moves: ['g1f3', 'b8c6'] });
    },
  );

  it('publishes a failure', async () => {
    const { game, onEngine, analyse } = attached('1. e4');
    analyse.mockRejectedValue(new Error('No engine'));
    game.goToNext();
    const e = { fen: game.getCurrentFen(), message: 'No engine' };
    await vi.waitFor(() => expect(onEngine).toHaveBeenLastCalledWith({ e }));
  });
});
