import { Camera } from 'tandem-engine';
import { Anchor, Box, Pinned, pins } from 'tandem-engine/ui';
import { pinnedElements } from 'tandem-engine/ui/page';
import { expect, test } from 'vitest';
import { launch, look } from '../../support/stage';
import { add, frames, spy } from './support';

const view = ({ input }) => ({ pointer: [input.pointer.canvasX, input.pointer.canvasY], ...input.viewport });
const FRAME = 'border:solid;border-width:4px 2px 6px 8px;padding:3px 9px 1px 5px';

/** A canvas of 100×80, and a twin with the same styles in which the browser itself lays out a 30×20 box at 20, 10. */
function scene(outer, own) {
  const style = `position:absolute;left:30px;top:20px;width:100px;height:80px;${own}`;
  const root = add(`<div style="position:absolute;left:90px;top:70px;width:200px;height:150px;${outer}">
    <div style="${style}"><p style="margin:0;position:relative;left:20px;top:10px;width:30px;height:20px">
      <i style="position:absolute;left:0;top:0"></i></p></div>
    <canvas style="${style}"></canvas></div>`);
  return ['canvas', 'p', 'i'].map((name) => root.querySelector(name));
}

const bounds = (element) => ['x', 'y', 'width', 'height'].map((key) => element.getBoundingClientRect()[key]);
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 0));

test.each([
  ['borders and padding', '', FRAME],
  ['its own zoom', '', `zoom:2;${FRAME}`],
  ["an ancestor's zoom", 'zoom:2', ''],
  ['two zooms', 'zoom:0.5', `zoom:3;${FRAME}`],
  ["an ancestor's transform", 'transform:scale(1.5,0.75) skewX(10deg)', FRAME],
  ['its own turn and mirror, under zoom', 'zoom:1.5;rotate:y 30deg', `rotate:30deg;scale:-1 1.2;${FRAME}`],
])('the pointer and pinned elements are in their places under %s', async (_, outer, own) => {
  const [canvas, box, corner] = scene(outer, own);
  const beside = document.createElement('div');
  const elsewhere = add('<div style="zoom:1.25;rotate:-10deg;border:3px solid"><input></div>').firstChild;
  const setup = (world) => {
    for (const id of ['beside', 'elsewhere'])
      world.spawn(
        Pinned({ id }),
        Box({ width: 30, height: 20 }),
        Anchor({ at: 'top-left', margin: 0, x: 20, y: -10 }),
      );
  };
  const app = await launch(
    { plugins: [pins()], setup, view },
    { canvas, extras: [pinnedElements({ beside, elsewhere })] },
  );
  const [clientX, clientY] = bounds(corner);
  canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
  await app.step();
  expect(app.view).toMatchObject({ pointer: near([20, 10]), width: 100, height: 80 });
  for (const element of [beside, elsewhere]) expect(bounds(element)).toEqual(near(bounds(box)));
});

test('a zoomed canvas has a pixel for each on the screen, also when the zoom changes', async () => {
  const [canvas] = scene('zoom:2', '');
  await launch({}, { canvas });
  expect([canvas.width, canvas.height]).toEqual([200, 160]);
  canvas.parentElement.style.zoom = 3;
  await frames(3);
  expect([canvas.width, canvas.height]).toEqual([300, 240]);
});

test('a canvas between pixels has as many as it covers, unless the page has overridden the ratio', async () => {
  // Its edges are at 0.4 and 100.8, which snap to 0 and 101; and at 0.6 and 81.2, which snap to 1 and 81.
  const canvas = add(
    '<canvas style="position:fixed;left:0.4px;top:0.6px;width:100.4px;height:80.6px"></canvas>',
  );
  const app = await launch({ setup: (world) => world.spawn(Camera({ clearColor: 'red' })) }, { canvas });
  await frames(3);
  await app.step();
  expect(look(app)).toMatchObject({ width: 101, height: 80 });
  expect(look(app).colors()).toEqual(['255,0,0']);
  spy(window, 'devicePixelRatio', 'get').mockReturnValue(0.5);
  await frames(3);
  expect([canvas.width, canvas.height]).toEqual([50, 40]);
});
