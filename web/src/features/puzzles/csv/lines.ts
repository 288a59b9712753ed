import { msg } from '@lit/localize';
import Encoding from 'encoding-japanese';
import { Decompress } from 'fzstd';

const MAX_LINE_LENGTH = 100_000;
// Decompress in small slices, because a few bytes of zstd can expand enormously.
const ZSTD_SLICE = 4096;

/** Thrown when the rest of a file cannot be read. The message can be shown to the user. */
export class PuzzleFileError extends Error {}

type Chunks = AsyncIterable<Uint8Array>;

/** Streams the lines of a plain, gzip or zstd text file. Throws `PuzzleFileError`. */
export async function* linesOf(file: Blob): AsyncGenerator<string> {
  let rest = '';
  try {
    for await (const text of decode(await unpack(file))) {
      // Keep a trailing CR for later, because its LF may be in the next chunk.
      const lines = (rest + text).split(/\r*\n|\r(?!\r*$)/);
      rest = lines.pop() ?? '';
      yield* lines;
      if (rest.length > MAX_LINE_LENGTH)
        throw new PuzzleFileError(msg('A line is too long for a puzzle file.'));
    }
  } catch (error) {
    if (error instanceof PuzzleFileError) throw error;
    throw new PuzzleFileError(msg('The file is damaged or cut short. Download it again.'), {
      cause: error,
    });
  }
  yield* rest.split('\r');
}

async function unpack(file: Blob): Promise<Chunks> {
  const head = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  const magic = [...head].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  if (magic === '504b0304') {
    throw new PuzzleFileError(
      msg('This is a zip archive or a workbook. Unpack it, or save it as CSV.'),
    );
  }
  if (magic.startsWith('1f8b')) {
    return chunksOf(file.stream().pipeThrough(new DecompressionStream('gzip')));
  }
  // Files written by pzstd begin with a skippable frame instead of zstd's magic number.
  return /^(28b52ffd|5.2a4d18)$/.test(magic)
    ? unzstd(chunksOf(file.stream()))
    : chunksOf(file.stream());
}

/** Iterates a stream through its reader, because Safari does not support `for await` on streams. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    await reader.cancel();
  }
}

async function* unzstd(chunks: Chunks): Chunks {
  const unpacked: Uint8Array[] = [];
  const zstd = new Decompress((block) => unpacked.push(block));
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += ZSTD_SLICE) {
      zstd.push(chunk.subarray(start, start + ZSTD_SLICE));
      yield* unpacked.splice(0);
    }
  }
  zstd.push(new Uint8Array(), true);
  yield* unpacked;
}

/** Text that is not UTF-16 is read as UTF-8. That suits code pages too: puzzles need only ASCII. */
async function* decode(chunks: Chunks): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    if (!decoder) {
      // Only the first character is examined, so that a stray NUL later on does not suggest UTF-16.
      const utf16 = Encoding.detect(chunk.subarray(0, 2), ['UTF16LE', 'UTF16BE']);
      decoder = new TextDecoder(utf16 ? utf16.replace('UTF', 'UTF-') : 'UTF-8');
    }
    yield decoder.decode(chunk, { stream: true });
  }
}
