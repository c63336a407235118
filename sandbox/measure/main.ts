import type { App } from 'tandem-engine/page';
import { WIDTH } from '../stress/scene';
import { startCubes, startSprites } from '../stress/scenes.page';
import { type Sample, sample } from './sample.page';

const running = { paused: false };
const SCENES = [
  {
    name: 'sprites',
    sizes: [1000, 10_000, 30_000, 100_000, 300_000, 1_000_000],
    start: (sprites: number) => startSprites({ sprites }, running),
  },
  {
    name: 'cubes',
    sizes: [1000, 10_000, 30_000, 100_000, 300_000],
    start: (meshes: number) => startCubes({ meshes }, running),
  },
];
/** Below this many frames or ticks a second, the next size would only freeze the device. */
const SLOWEST_RATE = 25;

const query = new URLSearchParams(location.search);
const most = Number(query.get('most')) || Infinity;
const seconds = Number(query.get('seconds')) || 2;
const stage = document.querySelector<HTMLElement>('#stage')!;
const measureButton = document.querySelector<HTMLButtonElement>('#measure')!;
const copyButton = document.querySelector<HTMLButtonElement>('#copy')!;
const status = document.querySelector('output')!;
const table = document.querySelector('table')!;
const report = document.querySelector('textarea')!;

/** A canvas keeps the kind of context that it first had, so each scene gets a new one. */
function restage(start: () => Promise<App>): Promise<App> {
  window.app.destroy();
  const canvas = stage.querySelector('canvas')!;
  canvas.replaceWith(canvas.cloneNode());
  return start();
}

function describeDevice({ canvas }: App): string {
  const gl = canvas.getContext('webgl2')!;
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return `${gl.getParameter(name)}, ${canvas.width}×${canvas.height} pixels`;
}

function addRow(scene: string, { fps, ticksPerSecond, page, tick, pack, gpu }: Sample): void {
  const time = (milliseconds?: number): string => milliseconds?.toFixed(milliseconds < 10 ? 2 : 1) ?? '–';
  const row = table.tBodies[0].insertRow();
  for (const text of [scene, fps.toFixed(0), ticksPerSecond.toFixed(0), ...[page, tick, pack, gpu].map(time)])
    row.insertCell().textContent = text;
}

function tableAsText(): string {
  const rows = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) => row.map((text, i) => (i ? text.padStart(widths[i]) : text.padEnd(widths[i]))).join('  '))
    .join('\n');
}

async function measure(): Promise<void> {
  measureButton.disabled = report.hidden = copyButton.hidden = true;
  table.tBodies[0].replaceChildren();
  const failures: string[] = [];
  for (const { name, sizes, start } of SCENES) {
    for (const size of sizes.filter((size) => size <= most)) {
      const scene = `${size.toLocaleString('en')} ${name}`;
      status.textContent = `Measuring ${scene}…`;
      try {
        const result = await sample(() => restage(() => start(size)), seconds * 1000);
        addRow(scene, result);
        if (Math.min(result.fps, result.ticksPerSecond) < SLOWEST_RATE) break;
      } catch (error) {
        failures.push(`${scene} failed: ${(error as Error).message}`);
        break;
      }
    }
  }
  const build = process.env.NODE_ENV === 'production' ? [] : ['A development build, which is slower.'];
  report.value = [`Tandem on ${device}`, navigator.userAgent, ...build, '', tableAsText(), ...failures].join(
    '\n',
  );
  report.rows = report.value.split('\n').length + 1;
  status.textContent = ['Done.', ...build, ...failures].join(' ');
  report.hidden = copyButton.hidden = false;
  await restage(showIdleScene).finally(() => (measureButton.disabled = false));
}

async function copyReport(): Promise<void> {
  report.select();
  try {
    await navigator.clipboard.writeText(report.value);
    status.textContent = 'Copied.';
  } catch {
    status.textContent = 'This browser does not let the page copy. The text is selected for you.';
  }
}

const showIdleScene = (): Promise<App> => startSprites({ sprites: 1000 });

// Scaled rather than resized, so that a phone draws the same scene as a desktop.
new ResizeObserver(() => stage.style.setProperty('--scale', String(stage.clientWidth / WIDTH))).observe(
  stage,
);
const device = describeDevice(await showIdleScene());
document.querySelector('#device')!.textContent = device;
measureButton.addEventListener('click', () => void measure());
copyButton.addEventListener('click', () => void copyReport());
measureButton.disabled = false;
