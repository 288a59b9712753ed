// Reads and writes a PGN comment's contents: free text, and commands such as [%clk 0:04:58].

import type { GameNode } from '../model/contract';
import type { NodeAnnotations } from '../model/node-table';
import { ARROW, checkedShapes, SQUARE } from '../model/shapes';

const COMMAND = /\[%([A-Za-z]\w*)\s+([^[\]}]*)\] ?/g;

// PGN has no escapes for comments. So text that would close the comment, or look like a command or
// a character reference, is written as a character reference, which other programs leave alone.
const NEEDS_REFERENCE = /\}|\[(?=%)|&(?=#(?:38|91|125);)/g;
const REFERENCE = /&#(38|91|125);/g;

export function escapeText(text: string): string {
  return text.replace(NEEDS_REFERENCE, (character) => `&#${character.charCodeAt(0)};`);
}

/** Unescapes a comment's text and appends it to `earlier`. Returns null if the result is empty. */
function appendText(earlier: string | null | undefined, escaped: string): string | null {
  const text = escaped.replace(REFERENCE, (_, code) => String.fromCharCode(Number(code))).trim();
  return [earlier, text].filter(Boolean).join(' ') || null;
}

/** Returns the node's annotations with this comment added. A malformed command is kept as text. */
export function readComment(node: GameNode, comment: string, field: 'comment' | 'commentBefore') {
  const arrows = [...(node.annotations?.arrows ?? [])];
  const squares = [...(node.annotations?.squares ?? [])];
  const commands = new Map(Object.entries(node.commands ?? {}));

  const rest = comment.replace(COMMAND, (whole, name: string, value: string) => {
    if (name === 'cal' || name === 'csl') {
      const shapes = value.split(/[\s,]+/).filter(Boolean);
      if (!shapes.every((shape) => (name === 'cal' ? ARROW : SQUARE).test(shape))) return whole;
      (name === 'cal' ? arrows : squares).push(...shapes);
    } else {
      // A command may be repeated, as a blind game's tries and each author's mark are.
      const line = value.trim().replace(/\s+/g, ' ');
      commands.set(name, [commands.get(name) ?? [], line].flat().join('\n'));
    }
    return '';
  });

  const text = appendText(node[field], rest);
  return {
    annotations: checkedShapes({ arrows, squares }),
    ...(text && { [field]: text }),
    ...(commands.size > 0 && { commands: Object.fromEntries(commands) }),
  } satisfies NodeAnnotations;
}

/** Returns what goes between the braces after the node's move, which may be nothing. */
export function writeComment({ comment, annotations, commands }: GameNode): string {
  const shapes = Object.entries({ csl: annotations?.squares, cal: annotations?.arrows })
    .map(([name, list = []]) => [name, list.join(',')] as const)
    .filter(([, value]) => value);
  const parts = [...Object.entries(commands ?? {}), ...shapes].flatMap(([name, value]) =>
    value.split('\n').map((each) => `[%${name} ${each}]`),
  );
  return [...parts, ...(comment ? [escapeText(comment)] : [])].join(' ');
}
