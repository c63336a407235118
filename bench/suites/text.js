import { Text, defineGame, measureText } from 'tandem-engine';
import { Extraction, MediaIds } from 'tandem-engine/extend';
import { simulate } from 'tandem-engine/testing';
import { Box, Label, Reveal, isRevealed, ui } from 'tandem-engine/ui';
import { perCall, times } from '../timing.js';

async function changingLabels({ open, frameCost, inkShare, alternate }) {
  const measure = (path) => async () => {
    const page = await open(path);
    const cost = await frameCost(page);
    const ink = await inkShare(page);
    if (ink < 0.3 || ink > 0.7)
      throw new Error(`${path} did not draw the labels: ${ink} of its canvas has ink.`);
    await page.close();
    return cost;
  };
  const [ours, peer] = await alternate(3, measure('pages/labels/'), measure('pages/pixi-labels/'));
  const name = '1,000 labels that change every frame: main-thread CPU a frame';
  return { name, unit: 'ms', ours, peer, peerName: 'PixiJS BitmapText', limit: 1 / 5 };
}

/** Traces the running game from a key press until the last of the characters has been drawn. */
async function newCharacters({ open, inkShare }) {
  const page = await open('pages/new-glyphs/');
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  // A screenshot is a long task itself, so the wait is for the uploads: one for each glyph.
  await page.evaluate(() => {
    const gl = window.app.canvas.getContext('webgl2');
    const upload = gl.texSubImage2D.bind(gl);
    let left = 500;
    window.uploaded = new Promise((resolve) => {
      gl.texSubImage2D = (...args) => {
        upload(...args);
        if (args[6] === gl.RGBA && !--left) setTimeout(resolve, 200);
      };
    });
  });
  await page.keyboard.press('Space');
  await page.evaluate(() => window.uploaded);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const ink = await inkShare(page);
  if (ink < 0.25) throw new Error(`The new characters were not drawn: ${ink} of the canvas has ink.`);
  await page.close();

  const threads = traceEvents.filter(({ name }) => name === 'thread_name');
  const worker = threads.find(({ args }) => args.name === 'DedicatedWorker thread');
  const main = threads.find(({ pid, args }) => pid === worker.pid && args.name === 'CrRendererMain');
  const longestTask = (thread) =>
    traceEvents
      .filter(({ pid, tid }) => pid === thread.pid && tid === thread.tid)
      .reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
  const name = '500 new Chinese characters at once: CPU time of the longest task';
  return [
    { name: `${name} on the main thread`, unit: 'ms', ours: longestTask(main), limit: 16 },
    { name: `${name} in the worker`, unit: 'ms', ours: longestTask(worker) },
  ];
}

/** Compares a whole frame of a reveal, its tick and its picture, with one layout of such a text and nothing else. */
async function revealing() {
  const prose = 'The torch guttered, and something beyond the third door began, very softly, to sing. ';
  const textFor = (number) => `${number} ${prose.repeat(110)}`.slice(0, 9000);
  const setup = (world) =>
    world.spawn(Label({ text: textFor(0), size: 9 }), Box({ width: 760 }), Reveal({ speed: 60 }));
  const sim = await simulate(defineGame({ capacity: 100, plugins: [ui()], setup }));
  const { world } = sim;
  const [label, drawn] = [world.single(Label), world.single(Text)];
  const spare = [];
  const take = (bytes) => (spare.at(-1)?.byteLength >= bytes ? spare.pop() : new ArrayBuffer(bytes));
  const extraction = new Extraction(world, ui().extractors, new MediaIds(), {
    take,
    give: (buffer) => spare.push(buffer),
  });
  const frame = () => {
    sim.step();
    const picture = extraction.extract({ viewport: world.input.viewport, textureSlots: 16 });
    spare.push(...picture.buffers);
    return picture;
  };
  const { shown } = world.columns(Reveal);
  shown[label] = 9000;
  while (!frame().complete) await new Promise((resolve) => setTimeout(resolve));
  if (!world.get(drawn, Text).maxWidth) throw new Error('The text did not wrap.');

  // A frame costs more the more of the text it draws, so the figure is the mean of a whole reveal.
  const reveal = () => {
    shown[label] = 0;
    const before = process.cpuUsage();
    times(9001, frame);
    const { user, system } = process.cpuUsage(before);
    if (!isRevealed(world, label)) throw new Error('The text was not revealed.');
    return (user + system) / 1000 / 9001;
  };
  let count = 0;
  const layOut = () => measureText(world, { text: textFor(++count), size: 9, maxWidth: 760 });
  const ours = reveal();
  const peer = Math.min(...[0, 1, 2, 3].map(() => perCall(layOut)));
  const name = 'Revealing a 9,000-character label: CPU a frame in the worker';
  return [{ name, unit: 'ms', ours, peer, peerName: 'laying it out', limit: 1 / 20 }];
}

export default {
  labels: async (tools) => [await changingLabels(tools)],
  characters: newCharacters,
  reveal: revealing,
};
