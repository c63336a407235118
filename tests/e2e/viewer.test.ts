import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { RECORDS, asXml } from '../support/bitmap-fonts';
import { UNLIT, bufferOf, glb, gltfJson, utf8 } from '../support/model-files';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();
const viewport = { width: 320, height: 400 };
const BACKGROUND = [0x30, 0x34, 0x3f];
const red = PNG.sync.write(
  Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) }),
);

/** A tiny red square, far from the origin and facing -z, that shrinks to half its size. */
const json = gltfJson(({ square, list }) => ({
  nodes: [{ mesh: 0, translation: [3, 2, 1], rotation: [0, 1, 0, 0] }],
  meshes: [{ primitives: [{ ...square(0.01), material: 0 }] }],
  materials: [{ extensions: UNLIT, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: 'maps/Red%20paint.png' }],
  animations: [
    {
      name: 'Shrink',
      samplers: [{ input: list(1, [0, 0.1, 10]), output: list(3, [1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]) }],
      channels: [{ sampler: 0, target: { node: 0, path: 'scale' } }],
    },
  ],
}));

const serving = (files) => (page) =>
  page.context().route(/^[^?]*\/files\//, (route) => {
    const file = files[decodeURIComponent(route.request().url().split('/files/').at(-1))];
    return file ? route.fulfill({ body: Buffer.from(file) }) : route.fulfill({ status: 404 });
  });

async function redWidth(page) {
  const { at, width, height } = await screenshot(page);
  expect(at(2, 2)).toEqual(BACKGROUND);
  return Array.from({ length: width }, (_, x) => at(x, height / 2).join()).filter((rgb) => rgb === '255,0,0')
    .length;
}

async function drop(page, files) {
  const listed = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    delete document.body.dataset.state;
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, listed);
  await page.waitForSelector('body[data-state]', { state: 'attached' });
}

it('frames a model from a URL, plays its animation and orbits by pointer', async () => {
  const prepare = serving({ 'a.glb': glb(json), 'maps/Red paint.png': red });
  const { page, errors } = await open('viewer/?paused&url=/files/a.glb', { viewport, prepare });
  const step = (ticks) => page.evaluate((count) => window.app.step(count), ticks);
  const whole = await redWidth(page);
  expect(whole / viewport.width).toSatisfy((share) => share > 0.7 && share < 0.95);
  await step(10);
  expect((await redWidth(page)) / whole).toBeCloseTo(0.5, 1);
  expect(await page.textContent('output')).toBe('a.glb · Playing animation Shrink');

  await page.mouse.move(50, 200);
  await page.mouse.down();
  await step(1);
  await page.mouse.move(225, 200);
  await step(1);
  // 175 pixels are a turn of 60°.
  expect((await redWidth(page)) / whole).toBeCloseTo(0.25, 1);
  expect(errors).toEqual([]);
});

it('names a missing texture with its URL, and shows files that are dropped together', async () => {
  const { page, state } = await open('viewer/?paused&url=/files/a.glb', {
    viewport,
    prepare: serving({ 'a.glb': glb(json) }),
  });
  expect(await state()).toBe('error');
  expect(await page.innerText('body')).toContain(new URL('/files/maps/Red%20paint.png', page.url()).href);

  const text = utf8(JSON.stringify({ ...json, buffers: [{ uri: 'a.bin' }] }));
  await drop(page, { 'a.gltf': text, 'red paint.PNG': red });
  expect(await page.innerText('body')).toContain('it needs a.bin, which is not among the files');
  await drop(page, { 'red paint.PNG': red, 'a.bin': bufferOf(json), 'a.gltf': text });
  expect(await state()).toBe('ready');
  expect(await redWidth(page)).toBeGreaterThan(200);

  await drop(page, { 'A.OBJ': utf8('mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 1 0\nl 1 2') });
  expect(await state()).toBe('ready');
  expect(await page.textContent('output')).toContain('It needs a.mtl');
});

it('shows an SVG, a Starling atlas, a bitmap font and plain JSON', async () => {
  const drawing = `<svg viewBox="0 0 1 1"><style>@import url(/files/a.css);</style><rect width="1" height="1" fill="red"/>
    <script>fetch('/files/script')</script></svg>`;
  const asked = [];
  const prepare = (page) => {
    page.context().on('request', (request) => asked.push(new URL(request.url()).pathname));
    return serving({ 'a.svg': utf8(drawing) })(page);
  };
  const { page, errors } = await open('viewer/?paused&url=/files/a.svg', { viewport, prepare });
  expect(await redWidth(page)).toBeGreaterThan(260);
  expect(asked.filter((path) => path.startsWith('/files/'))).toEqual(['/files/a.svg']);

  const caption = (text) => expect.poll(() => page.textContent('output')).toBe(text);
  const atlas =
    '<TextureAtlas imagePath="a.png"><SubTexture name="a1" x="0" y="0" width="1" height="1"/></TextureAtlas>';
  await drop(page, { 'a.png': red, 'a.xml': utf8(atlas) });
  await caption('a.xml · frames: 1, clips: 1');
  const blank = PNG.sync.write(new PNG({ width: 16, height: 8 }));
  await drop(page, { 'my font_0.png': blank, 'my font_1.png': blank, 'b.xml': utf8(asXml(RECORDS)) });
  await caption('b.xml · size: 8, characters: 5');
  await drop(page, { 'c.json': utf8('{ "play": "Play" }') });
  await caption('c.json · valid JSON');
  expect(errors).toEqual([]);
});

it.each(['draco', 'meshopt'])('opens a %s model, and fetches only its decoder', async (codec) => {
  const scripts = [];
  const prepare = (page) => {
    page.context().on('request', (request) => scripts.push(request.url().split('/').at(-1)));
    return serving({ 'a.glb': readFileSync(`tests/fixtures/models/tent-${codec}.glb`) })(page);
  };
  const { page, errors } = await open('viewer/?paused&url=/files/a.glb', { viewport, prepare });
  const [r, g, b] = (await screenshot(page)).at(160, 200);
  expect(Math.min(r, b) - g).toBeGreaterThan(50);
  expect(scripts.flatMap((name) => /^(draco|meshopt|basis)/.exec(name)?.[0] ?? [])).toEqual([codec]);
  expect(errors).toEqual([]);
});
