import { licenseNotices, tandem } from 'tandem-engine/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the build run from any folder of any site.
  base: './',
  plugins: [tandem({ server: 'src/server.ts' }), licenseNotices()],
});
