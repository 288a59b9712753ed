import type { EditStore, PendingEdit } from '../../../domain/study/command-queue';
import { identity } from '../../../platform/net/identity';
import { StoredValue } from '../../../platform/storage/stored-value';

/**
 * Keeps the current player's unanswered edits in the browser. Their tabs share one list: each
 * replaces only its own part, and an edit that two of them send takes effect once.
 */
export function storedEdits(studyId: string): EditStore {
  const value = new StoredValue(identity.ownKey(`bc:study:${studyId}`), 1, ({ edits }) =>
    Array.isArray(edits) && edits.every(isEdit) ? { edits } : null,
  );
  let own: readonly PendingEdit[] = [];
  return {
    read: () => (own = value.read()?.edits ?? []),
    write(edits) {
      const ids = new Set([...own, ...edits].map(({ id }) => id));
      const all = [...(value.read()?.edits ?? []).filter(({ id }) => !ids.has(id)), ...edits];
      own = edits;
      if (all.length > 0) value.write({ edits: all });
      else value.remove();
    },
  };
}

function isEdit(stored: unknown): stored is PendingEdit {
  const { id, type, path, name } = (stored ?? {}) as Partial<Record<string, unknown>>;
  const isPlaced = type === 'set_tag' ? typeof name === 'string' : Array.isArray(path);
  return typeof id === 'string' && isPlaced;
}
