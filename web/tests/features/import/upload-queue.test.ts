import { describe, expect, it, vi } from 'vitest';
import { Batch, MAX_UPLOAD_MIB } from '../../../src/features/import/upload-queue';
import { RequestError } from '../../../src/platform/net/http';

const file = (content: BlobPart) => ({ name: 'games.pgn', content: new Blob([content]) });

describe('a batch of imports', () => {
  it('goes on after a failure, which can be tried again', async () => {
    const send = vi
      .fn()
      .mockRejectedValueOnce(new RequestError(429, 'Too many imports.'))
      .mockResolvedValueOnce({ games: ['b'], problems: [] })
      .mockResolvedValueOnce({ games: ['a', 'b'], problems: [] });
    const batch = new Batch(send);
    await batch.add([file('a'), file('b')]);
    expect(batch.uploads[0]?.stage).toEqual({
      is: 'failed',
      cause: 'Too many imports.',
      mayPass: true,
    });
    expect(batch.soleGame).toBeUndefined();

    await Promise.all(batch.uploads.slice(0, 1).map((upload) => batch.enqueue(upload)));
    expect(batch.games).toEqual(['a', 'b']);
  });

  it.each([
    [[], 'a'],
    [[{ game: 2, line: 9, message: 'Illegal.' }], undefined],
  ])('opens a single game only if nothing went wrong beside it', async (problems, opened) => {
    const batch = new Batch(() => Promise.resolve({ games: ['a'], problems }));
    await batch.add([file('a')]);
    expect(batch.soleGame).toBe(opened);
  });

  it('sends no file that is empty or too large', async () => {
    const send = vi.fn();
    const batch = new Batch(send);
    await batch.add([file(''), file(new Uint8Array(MAX_UPLOAD_MIB * 2 ** 20 + 1))]);
    expect(batch.uploads.map(({ stage }) => stage.is)).toEqual(['failed', 'failed']);
    expect(send).not.toHaveBeenCalled();
  });
});
