import { readTarget } from 'tandem-engine/effects/page';
import { boot } from '../../shared/boot.page';

const app = await boot({
  game: () => import('./game'),
});

/** How much growth makes a texel count as covered. */
const COVERED = 0.15;
const READ_EVERY_MS = 500;

async function showCoverage(): Promise<void> {
  const { data, width, height, tick } = await readTarget(app, 'dish');
  let covered = 0;
  for (let green = 1; green < data.length; green += 4) if (data[green] > COVERED) covered++;
  const percent = ((100 * covered) / (width * height)).toFixed(1);
  document.querySelector('output')!.value = `Read from the GPU at tick ${tick}: ${percent}% covered.`;
}

// A read fails while the context is lost, and the next one may work again.
const keepReading = (): void =>
  void showCoverage()
    .catch(console.warn)
    .then(() => setTimeout(keepReading, READ_EVERY_MS));
keepReading();
