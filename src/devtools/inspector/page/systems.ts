import { type Context, type Panel, make } from './parts';

const SAMPLES = 90;
const [BAR_PIXELS, HEIGHT] = [8, 240];

const colorOf = (system: number): string => `hsl(${(system * 137.5) % 360} 70% 62%)`;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Each system's time a tick: stacked over the last while, and as a table from the slowest down. */
export function systemsPanel({ call }: Context): Panel {
  const graph = make('canvas', {
    width: SAMPLES * BAR_PIXELS,
    height: HEIGHT,
    role: 'img',
    ariaLabel: 'Time per system',
  });
  const caption = make('p', {}, 'Waiting for ticks.');
  const table = make('table');
  let samples: number[][] = [];
  let known = '';

  return {
    element: make('section', { className: 'systems' }, graph, caption, table),
    hide: () => void call('stopTiming').catch(() => {}),
    async update() {
      const { names, times, ticks } = await call('timings');
      if (known !== (known = names.join())) samples = [];
      if (!ticks) return;
      samples = [...samples.slice(1 - SAMPLES), times.map((time) => time / ticks)];
      const top = Math.max(...samples.map(sum), 0.1);
      const pen = graph.getContext('2d')!;
      pen.clearRect(0, 0, graph.width, HEIGHT);
      samples.forEach((sample, i) => {
        let y = HEIGHT;
        sample.forEach((time, system) => {
          const height = (time / top) * HEIGHT;
          pen.fillStyle = colorOf(system);
          pen.fillRect((SAMPLES - samples.length + i) * BAR_PIXELS, (y -= height), BAR_PIXELS, height);
        });
      });

      const means = names.map((_, system) => sum(samples.map((sample) => sample[system])) / samples.length);
      caption.textContent = `${sum(means).toFixed(3)} ms a tick on average. The graph's top is ${top.toFixed(2)} ms.`;
      const slowestFirst = [...names.keys()].sort((a, b) => means[b] - means[a]);
      table.replaceChildren(
        ...slowestFirst.map((system) => {
          const key = make('td', {}, '■');
          key.style.color = colorOf(system);
          return make(
            'tr',
            {},
            key,
            make('th', {}, names[system]),
            make('td', {}, `${means[system].toFixed(3)} ms`),
          );
        }),
      );
    },
  };
}
