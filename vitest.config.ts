import { playwright } from '@vitest/browser-playwright';
import { type TestProjectInlineConfiguration, type UserWorkspaceConfig, defineConfig } from 'vitest/config';
import { testLaunchOptions } from './scripts/chromium.js';
import { compactShaders } from './scripts/compact-glsl.js';
import { alias, inProject } from './scripts/site-config.js';
import { installedBrowsers, performActions } from './tests/cross-browser/support/provider.js';
import { recordInChromium } from './tests/cross-browser/support/record.js';
import { serveSite } from './tests/cross-browser/support/serve-site.js';

// The limits only end a test that hangs; software rendering on a busy machine is slow.
const patience = { testTimeout: 120_000, hookTimeout: 240_000, expect: { poll: { timeout: 60_000 } } };

const DOCS_IN_BROWSER = 'tests/docs/browser.test.ts';
const PAGE_TESTS = 'tests/browser/{page,ui,pointing,effects}/*.test.ts';
const LONG_TESTS =
  'tests/browser/{capture/*,hard-devices,inspector,light/with-others,slots,sound-handles,static,provoking-vertex,3d/{finishes,lighting,meshes,models},effects/light,page/{lifecycle,breakdowns}}.test.ts';

const SOUND_AND_VIDEO_TESTS =
  'tests/browser/{capture/*,sound-handles,slots,page/{lifecycle,breakdowns}}.test.ts';

/** The pixel tests that WebKit and Firefox run too. tests/cross-browser/features.test.ts brings others. */
const SHARED_TESTS =
  'tests/browser/{sprites,shapes,text,artists-files,particles,light/*,hard-devices,3d/meshes,3d/skies,3d/finishes,effects/light}.test.ts';

type TestOptions = NonNullable<UserWorkspaceConfig['test']>;

const inBrowser = ({ browser, ...test }: TestOptions): TestProjectInlineConfiguration => ({
  extends: true,
  worker: { format: 'es' },
  optimizeDeps: {
    entries: [
      'tests/browser/**/*.ts',
      'src/**/*.ts',
      '!src/testing',
      '!src/{tooling,server}',
      '!src/entries/{testing,vite,server}.ts',
    ],
  },
  test: {
    ...patience,
    fileParallelism: false,
    // Loading the engine's modules anew for each file would take a quarter of the time.
    isolate: false,
    setupFiles: ['tests/support/clear-page.ts'],
    ...test,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      viewport: { width: 1000, height: 700 },
      ...browser,
    },
  },
});

const inChromium = (name: string, files: Pick<TestOptions, 'include' | 'exclude'>) =>
  inBrowser({
    name,
    ...files,
    sequence: { groupOrder: 1 },
    browser: {
      provider: playwright({ launchOptions: testLaunchOptions() }),
      instances: [{ browser: 'chromium' }],
    },
  });

const inNode = (name: string, test: TestOptions): TestProjectInlineConfiguration => ({
  extends: true,
  test: { ...patience, name, maxWorkers: '100%', ...test },
});

/** `npm test` runs these. */
const QUICK = [
  inNode('unit', {
    include: ['tests/unit/**/*.test.ts', 'sandbox/**/*.test.ts'],
    setupFiles: ['tests/support/seed-properties.ts'],
    // Loading the engine anew for each file would take longer than most files' tests.
    isolate: false,
  }),
  inNode('docs', { include: ['tests/docs/*.test.ts'], exclude: [DOCS_IN_BROWSER] }),
  // Two browsers side by side. In each, one file at a time has the focus and the devices.
  inChromium('pixels', { include: ['tests/browser/**/*.test.ts'], exclude: [PAGE_TESTS, LONG_TESTS] }),
  inChromium('page', { include: [PAGE_TESTS], exclude: [LONG_TESTS] }),
];

/** Each of these starts browsers of its own. */
const twoAtATime = { maxWorkers: 2, sequence: { groupOrder: 2 } };

/** `npm run test:slow` runs these. */
const SLOW = [
  inChromium('long', { include: [LONG_TESTS], exclude: [SOUND_AND_VIDEO_TESTS] }),
  inChromium('video', { include: [SOUND_AND_VIDEO_TESTS] }),
  inNode('server', { include: ['tests/server/*.test.ts'], ...twoAtATime }),
  inNode('package', { include: ['tests/package/*.test.ts'], ...twoAtATime }),
  inNode('docs-browser', { include: [DOCS_IN_BROWSER], ...twoAtATime }),
  inNode('e2e', {
    include: ['tests/e2e/**/*.test.ts'],
    globalSetup: ['tests/support/serve-sandbox.ts'],
    ...twoAtATime,
  }),
  {
    ...inBrowser({
      name: 'cross-browser',
      include: ['tests/cross-browser/*.test.ts', SHARED_TESTS],
      globalSetup: ['tests/cross-browser/support/built-sandbox.ts'],
      sequence: { groupOrder: 3 },
      // A test plays its page in two browsers at once, and the 3D pages are slow in software.
      testTimeout: 300_000,
      browser: {
        provider: installedBrowsers(),
        commands: { recordInChromium, performActions },
        api: { host: '127.0.0.1' },
        connectTimeout: patience.hookTimeout,
        instances: [
          { browser: 'webkit', name: 'webkit' },
          { browser: 'firefox', name: 'firefox' },
        ],
      },
    }),
    plugins: [serveSite()],
  },
];

export default defineConfig({
  resolve: { alias },
  // Tests draw with the shaders as they are published.
  plugins: [compactShaders(inProject('shaders'))],
  test: { projects: [...QUICK, ...SLOW] },
});
