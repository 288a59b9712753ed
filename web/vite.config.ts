import { defineConfig } from 'vitest/config';

export default defineConfig({
  build: {
    outDir: '../services/gateway/halfboard_gateway/static',
    emptyOutDir: true,
    // The second is a self-moving board's own screen, which the site's visitors never load.
    rollupOptions: { input: ['index.html', 'board.html'] },
    target: 'es2022',
    // The server's content security policy allows no fonts from data: URLs.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: { '/api': { target: 'http://127.0.0.1:8000', ws: true } },
  },
  test: {
    include: ['tests/**/*.test.ts'],
    unstubGlobals: true,
  },
});
