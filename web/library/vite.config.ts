import { defineConfig } from 'vite';

// Builds the package's entry points, which package.json lists under `exports`.
export default defineConfig({
  publicDir: false,
  build: {
    target: 'es2022',
    minify: false,
    lib: {
      entry: {
        tree: 'src/domain/tree/index.ts',
        study: 'src/domain/study/index.ts',
        components: 'src/widgets/components/index.ts',
      },
      formats: ['es'],
      cssFileName: 'components',
    },
    rollupOptions: { external: /^(lit|chessops|@lichess-org\/chessground)(?!.*\.css$)/ },
  },
});
