import type { GameNode } from '../model/contract';
import { moveNumberOf, moverOf, movetext, type Nodes } from '../model/lines';
import { RESULTS, type Tags } from '../model/tags';
import { escapeText, writeComment } from './comment';

const LINE_WIDTH = 79;

export function writePgn(tags: Tags, nodes: Nodes): string {
  const header = tags
    .inExportOrder()
    .map(([name, value]) => `[${name} "${value.replace(/["\\]/g, '\\$&')}"]\n`);
  const result = RESULTS.find((known) => known === tags.get('Result')) ?? '*';
  return `${header.join('')}\n${wrap([...wordsOf(nodes), result])}\n`;
}

function* wordsOf(nodes: Nodes): Generator<string> {
  if (nodes[0]) yield* annotationWords(nodes[0]);
  let previous: 'move' | 'open' | 'other' = 'other';
  for (const step of movetext(nodes)) {
    if (step.kind !== 'move') {
      yield step.kind === 'open' ? '(' : ')';
      previous = step.kind === 'open' ? 'open' : 'other';
      continue;
    }
    const { node } = step;
    const white = moverOf(node) === 'w';
    const number = `${moveNumberOf(node)}${white ? '.' : '...'}`;
    const san = node.san ?? '--';
    if (node.commentBefore) {
      // Mid-line, the move number goes first, or the comment would attach to the previous move.
      const before = `{ ${escapeText(node.commentBefore)} }`;
      yield* previous === 'open' ? [before, number, san] : [number, before, san];
    } else {
      yield white || previous !== 'move' ? `${number} ${san}` : san;
    }
    const annotations = annotationWords(node);
    yield* annotations;
    previous = annotations.at(-1)?.startsWith('{') ? 'other' : 'move';
  }
}

function annotationWords(node: GameNode): string[] {
  const comment = writeComment(node);
  return [...(node.nags ?? []).map((nag) => `$${nag}`), ...(comment ? [`{ ${comment} }`] : [])];
}

/** Wraps words into lines. A comment is never split, because that would change its text. */
function wrap(words: readonly string[]): string {
  const lines: string[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line === undefined || line.length + 1 + word.length > LINE_WIDTH) lines.push(word);
    else lines[lines.length - 1] = `${line} ${word}`;
  }
  return lines.join('\n');
}
