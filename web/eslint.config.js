import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const forbidImports = (group, message) => ({
  'no-restricted-imports': ['error', { patterns: [{ group, message }] }],
});

export default defineConfig(
  { ignores: ['dist', 'translations/compiled', 'src/core/protocol/generated.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: ['tsconfig.json', 'tests/tsconfig.json', 'worker/tsconfig.json'] },
    },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },

  // Together these three keep phantoms in the browser: only net/ can send, only the game's board
  // and one file of the review can read phantoms, and none of those can reach anything that sends.
  {
    files: ['src/**'],
    ignores: ['src/platform/net/**'],
    rules: { 'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'XMLHttpRequest'] },
  },
  {
    files: ['src/**'],
    rules: forbidImports(
      ['**/phantoms/*'],
      'Only play-area/game-board.ts and coach/phantoms.ts may know about phantoms.',
    ),
  },
  {
    files: [
      'src/widgets/phantoms/**',
      'src/widgets/play-area/game-board.ts',
      'src/features/review/coach/phantoms.ts',
    ],
    rules: forbidImports(['**/net/*', '**/game/*'], 'Code that knows phantoms must not send.'),
  },
);
