import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((variable) =>
    join(process.env[variable] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
];

function findInstalled() {
  const onPath = COMMANDS.map((command) => which.sync(command, { nothrow: true }));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => path && existsSync(path));
}

function install() {
  const run = (command, ...args) =>
    execFileSync(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium');
  } else {
    const playwright = dirname(createRequire(import.meta.url).resolve('playwright/package.json'));
    run(process.execPath, join(playwright, 'cli.js'), 'install', 'chromium', '--no-shell');
  }
}

/** The path of Chrome or Chromium, which is installed first if there is none. */
export function findChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen))
    throw new Error(`CHROMIUM_PATH is ${chosen}, which does not exist. Correct or unset it.`);
  if (!chosen && !findInstalled()) install();
  const path = chosen || findInstalled();
  if (!path) throw new Error('Found no Chrome or Chromium, and could not install one. Set CHROMIUM_PATH.');
  return path;
}

/** The first five start a process for every window. The others are off in Playwright's list, which this replaces. */
const UNWANTED_FEATURES = [
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'SpareRendererForSitePerProcess'],
  ...[
    'PreloadTopChromeWebUI',
    'DestroyProfileOnBrowserClose',
    'PaintHolding',
    'HttpsUpgrades',
    'MediaRouter',
  ],
  ...['OptimizationHints', 'NetworkTimeServiceQuerying', 'PreconnectToSearch', 'AimEnabled'],
];

/** Playwright's launch options. The software rasteriser gives the same pixels on every machine. */
export function launchOptions(...extraArgs) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...extraArgs];
  return { executablePath: findChromium(), args: [...args, `--disable-features=${UNWANTED_FEATURES}`] };
}

/**
 * For tests, the rasteriser draws only WebGL, which makes a page several times cheaper. That moves work to the
 * page's main thread, so it is not for measuring.
 */
export const testLaunchOptions = (...extraArgs) => launchOptions('--disable-gpu-compositing', ...extraArgs);
