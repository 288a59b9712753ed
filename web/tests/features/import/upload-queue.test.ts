import { describe, expect, it, vi } from 'vitest';
import { UploadQueue, MAX_UPLOAD_MIB } from '../../../src/features/import/upload-queue';
import { RequestError } from '../../../src/platform/net/http';

const file = (content: BlobPart) => ({
  options: { rules: '', side: '' } as const,
  name: 'games.pgn',
  content: new Blob([content]),
});

describe('the upload queue', () => {
  it('continues after a failed upload, which can be retried', async () => {
    const send = vi
      .fn()
      .mockRejectedValueOnce(new RequestError(429, 'Too many imports.'))
      .mockResolvedValueOnce({ games: ['b'], added: [], problems: [] })
      .mockResolvedValueOnce({ games: ['a', 'b'], added: [], problems: [] });
    const uploadQueue = new UploadQueue(send);
    await uploadQueue.add([file('a'), file('b')]);
    expect(uploadQueue.uploads[0]?.stage).toEqual({
      is: 'failed',
      cause: 'Too many imports.',
      remedy: 'retry',
    });
    expect(uploadQueue.onlyGame).toBeUndefined();

    await Promise.all(uploadQueue.uploads.slice(0, 1).map((upload) => uploadQueue.enqueue(upload)));
    expect(uploadQueue.games).toEqual(['a', 'b']);
  });

  it.each([
    [[], 'a'],
    [[{ game: 2, line: 9, message: 'Illegal.' }], undefined],
  ])(
    'offers a single game for opening only if there were no problems',
    async (problems, opened) => {
      const uploadQueue = new UploadQueue(() =>
        Promise.resolve({ games: ['a'], added: [], underOtherRules: 0, withoutSide: 0, problems }),
      );
      await uploadQueue.add([file('a')]);
      expect(uploadQueue.onlyGame).toBe(opened);
    },
  );

  it('sends no file that is empty or too large', async () => {
    const send = vi.fn();
    const uploadQueue = new UploadQueue(send);
    await uploadQueue.add([file(''), file(new Uint8Array(MAX_UPLOAD_MIB * 2 ** 20 + 1))]);
    expect(uploadQueue.uploads.map(({ stage }) => stage.is)).toEqual(['failed', 'failed']);
    expect(send).not.toHaveBeenCalled();
  });
});
