import { describe, expect, it } from 'vitest';
import { loadPuzzles } from '../../../../src/features/puzzles/csv/loading';
import { StoredList } from '../../../../src/platform/storage/stored-list';
import type { Puzzle } from '../../../../src/features/puzzles/model/puzzle';
import { BACK_RANK, FORK, HEADER } from '../../../support/puzzles';
import { stubStorage } from '../../../support/storage';

const CLEAN = `${HEADER}\n${BACK_RANK}\n${FORK}\n`;

function emptyList(capacity = 100): StoredList<Puzzle> {
  stubStorage();
  return new StoredList('puzzles', 1, capacity, (item): item is Puzzle => Boolean(item));
}

async function load(content: BlobPart, list = emptyList()) {
  const result = await loadPuzzles(new Blob([content]), list, () => undefined);
  return { ...result, puzzles: list.items };
}

function utf16(text: string, littleEndian: boolean): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), littleEndian);
  return view.buffer;
}

function gzip(text: string): Promise<Blob> {
  return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

/** A frame of one uncompressed block, behind a skippable frame as in Lichess's own file. */
function zstd(text: string): Blob {
  const block = (text.length << 3) | 1;
  const skippable = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 0, 0, 0, 0];
  const frame = [0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, block & 0xff, block >> 8, 0];
  return new Blob([new Uint8Array([...skippable, ...frame]), text]);
}

describe('a puzzle file', () => {
  it('has its FEN one move before the position to solve', async () => {
    expect((await load(CLEAN)).puzzles[0]).toMatchObject({
      name: '00008',
      fen: '6k1/5ppp/p7/8/8/8/8/1R2R1K1 w - - 0 31',
      lastMove: 'a7a6',
      solution: ['e1e8'],
      rating: 1200,
      themes: ['mate', 'mateIn1'],
    });
  });

  it.each<[string, BlobPart | Promise<Blob>]>([
    ['a BOM and CRLF', '\ufeff' + CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['semicolons', CLEAN.replaceAll(',', ';')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['quotes and spaces', CLEAN.replace(/[^,\n]+/g, ' "$&"')],
    ['a line break in a cell', CLEAN.replace('mateIn1,', 'mateIn1,"two\nlines"')],
    ['a title and blank rows', `My puzzles\n\n${CLEAN.replaceAll('\n', '\n,,,\n\n')}`],
    ['no header', `${BACK_RANK}\n${FORK}`],
    ['a title but no header', `My puzzles\n${BACK_RANK}\n${FORK}`],
    ['a second header', `${HEADER}\n${BACK_RANK}\n${HEADER}\n${FORK}`],
    ['columns in another order', CLEAN.replace(/^([^,]+),([^,]+),([^,]+)/gm, '$3,$1,$2')],
    ['a spreadsheet’s numbers', CLEAN.replace('1200', '"1,200"').replace('950', '9.5E+02')],
    ['typographic dashes', CLEAN.replaceAll('-', '–')],
    ['UTF-16 LE', utf16('\ufeff' + CLEAN, true)],
    ['UTF-16 BE without a BOM', utf16(CLEAN, false)],
    ['UTF-16 BE', utf16('\ufeff一\n' + CLEAN.replaceAll('-', '–'), false)],
    ['UTF-16 LE without a BOM', utf16(CLEAN, true)],
    ['a Windows-1251 title', new Blob([new Uint8Array([0xc7, 0xe0, 0xe4, 0x0a]), CLEAN])],
    [
      'Windows-1252 no-break spaces',
      Uint8Array.from(CLEAN, (c) => (c === ' ' ? 0xa0 : c.charCodeAt(0))),
    ],
    ['NUL padding', CLEAN + '\0\0\0'],
    ['gzip', gzip(CLEAN)],
    ['zstd', zstd(CLEAN)],
  ])('reads the same with %s', async (_, content) => {
    const saved = await load(await content);
    expect(saved).toEqual(await load(CLEAN));
  });

  it.each([
    [FORK.replace('d5c7', 'd5d7'), '“d5d7” is not a legal move.'],
    [FORK.replace('h7h6', '0000'), '“0000” is not a legal move.'],
    [FORK.replace(' c7a8', ''), 'end with the solver’s'],
    [FORK.replace('r3k3', 'r7'), 'Each side needs one king.'],
    [FORK.replace('950', 'hard'), '“hard” is not a rating.'],
    [FORK.replace('fork1', '"fork1'), 'A quotation mark is not closed.'],
    [FORK.slice(0, FORK.indexOf(' e8d7')), 'too few columns'],
  ])('reports the line and cause for %s, and loads the other rows', async (row, cause) => {
    const { problems, added } = await load([HEADER, '', row, BACK_RANK].join('\r\n'));
    expect(problems.map(({ line }) => line)).toEqual([3]);
    expect(problems[0]?.cause).toContain(cause);
    expect(added).toBe(1);
  });

  it('does not mistake a bad first row for a title', async () => {
    const { problems } = await load(`${FORK.replace('r3k3/', '')}\n${BACK_RANK}`);
    expect(problems.map(({ line }) => line)).toEqual([1]);
  });

  it('adds nothing the second time, even after a spreadsheet changed its ids', async () => {
    const list = emptyList();
    await load(CLEAN, list);
    expect(await load(CLEAN.replace('00008', '8'), list)).toMatchObject({ added: 0, known: 2 });
  });

  it('is read only until the stored list is full', async () => {
    const { added, bad, stop } = await load(`${CLEAN}never read\n`, emptyList(1));
    expect([added, bad]).toEqual([1, 0]);
    expect(stop).toContain('the rest of the file was not read');
  });

  it('keeps the puzzles that came before a damaged part', async () => {
    const { added, stop } = await load(new Blob([zstd(CLEAN), zstd(CLEAN).slice(0, 40)]));
    expect(added).toBe(2);
    expect(stop).toContain('damaged or cut short');
  });

  it.each([
    ['', 'No puzzles were found'],
    [HEADER, 'No puzzles were found'],
    ['[Event "A game"]\n\n1. e4 *', 'No puzzles were found'],
    ['PK\x03\x04', 'save it as CSV'],
  ])('is refused with a clear message if it holds %j', async (content, cause) => {
    expect((await load(content)).stop).toContain(cause);
  });
});
