import { playwright } from '@vitest/browser-playwright';
import { type TestProjectConfiguration, defineConfig } from 'vitest/config';
import { testLaunchOptions } from './scripts/chromium.js';
import { compactShaders } from './scripts/compact-glsl.js';
import { alias, inProject } from './scripts/site-config.js';

// The limits only end a test that hangs; software rendering on a busy machine is slow.
const patience = { testTimeout: 120_000, hookTimeout: 240_000, expect: { poll: { timeout: 60_000 } } };

const PAGE_TESTS = 'tests/browser/{{page,capture,ui,pointing}/*,hard-devices}.test.ts';

const inBrowser = (
  name: string,
  files: { include: string[]; exclude?: string[] },
): TestProjectConfiguration => ({
  extends: true,
  worker: { format: 'es' },
  optimizeDeps: {
    entries: [
      'tests/browser/**/*.ts',
      'src/**/*.ts',
      '!src/testing',
      '!src/tooling',
      '!src/entries/{testing,vite}.ts',
    ],
  },
  test: {
    ...patience,
    name,
    ...files,
    fileParallelism: false,
    sequence: { groupOrder: 1 },
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      viewport: { width: 1000, height: 700 },
      provider: playwright({ launchOptions: testLaunchOptions() }),
      instances: [{ browser: 'chromium' }],
    },
  },
});

export default defineConfig({
  resolve: { alias },
  // Tests draw with the shaders as they are published.
  plugins: [compactShaders(inProject('shaders'))],
  test: {
    projects: [
      {
        extends: true,
        test: {
          ...patience,
          name: 'package',
          include: ['tests/package/*.test.ts'],
          // These wait for npm much of the time, so they run beside the unit tests.
          maxWorkers: '100%',
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        test: {
          ...patience,
          name: 'unit',
          include: ['tests/unit/**/*.test.ts', 'sandbox/**/*.test.ts'],
          setupFiles: ['tests/support/seed-properties.ts'],
          // Loading the engine anew for each file would take longer than most files' tests.
          isolate: false,
          maxWorkers: '100%',
          sequence: { groupOrder: 0 },
        },
      },
      // Two browsers side by side. In each, one file at a time has the focus and the devices.
      inBrowser('pixels', { include: ['tests/browser/**/*.test.ts'], exclude: [PAGE_TESTS] }),
      inBrowser('page', { include: [PAGE_TESTS] }),
      {
        extends: true,
        test: {
          ...patience,
          name: 'e2e',
          include: ['tests/e2e/**/*.test.ts'],
          globalSetup: ['tests/support/serve-sandbox.ts'],
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
      {
        extends: true,
        test: {
          ...patience,
          name: 'docs',
          include: ['tests/docs/*.test.ts'],
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
