import {
  Camera,
  ForCamera,
  Rectangle,
  Text,
  Transform,
  Visibility,
  childOf,
  defineGame,
  measureText,
  pixels,
  worldPose,
} from 'tandem-engine';
import { Draggable, Dragged, DropZone, Dropped, pointableAt } from 'tandem-engine/pointing';
import { simulate } from 'tandem-engine/testing';
import * as U from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';
import { Bubble } from '../../../src/systems/ui/tooltips';

const { Anchor, Box, Button, Grid, Image, Label, Menu, Panel, Reveal, Scroll, ItemSlot, Tooltip, Wrap } = U;
const picture = (options) => pixels({ width: 40, height: 20, data: new Uint8Array(3200) }, options);
const at = (x, y) => ({ x, y, space: 'screen' });

async function screen(setup) {
  const heard = [];
  const listen = (world) => {
    for (const { id } of world.events(U.Activated)) heard.push(`used ${id}`);
    for (const { id } of world.events(U.Revealed)) heard.push(`revealed ${id}`);
    for (const { zone, cancelled } of world.events(Dropped))
      heard.push(
        cancelled
          ? 'cancelled'
          : `dropped on ${zone && world.has(zone, ItemSlot) ? world.get(zone, ItemSlot).id : zone}`,
      );
    for (const action of ['fire', 'pause']) if (world.input.justPressed(action)) heard.push(action);
  };
  const game = defineGame({
    capacity: 200,
    assets: { wide: picture(), late: picture({ lazy: true }) },
    actions: { fire: ['MouseLeft', 'Touch'], pause: ['Escape'] },
    plugins: [U.ui()],
    setup,
    systems: [listen],
  });
  const sim = (await simulate(game)).resize({ width: 800, height: 600 }).step();
  const { world } = sim;
  const named = (id) => U.widget(world, id);
  const boxOf = (e) => {
    const [{ x, y }, { width, height }] = [worldPose(world, e), world.get(e, U.LayoutSize)];
    return [x, y, width, height].map((value) => Math.round(value * 100) / 100 + 0);
  };
  const keys = (...names) => {
    for (const name of names) sim.press(name).step();
    return world.single(U.Focused);
  };
  const inside = (kind) => world.children(world.single(kind)).filter((e) => world.has(e, Box));
  return { sim, world, named, boxOf, keys, inside, heard };
}

const boxes = (world, parent, ...sizes) =>
  sizes.map(([width, height]) => world.spawn(childOf(parent), Box({ width, height })));

describe('layout', () => {
  test('a grid has columns as wide as their widest, and rows as high as their tallest', async () => {
    const { world, boxOf, inside } = await screen((world) =>
      boxes(world, world.spawn(Grid({ columns: 2 })), [20, 10], [50, 30], [40, 20], [0, 0], [10, 10]),
    );
    expect(boxOf(world.single(Grid))).toEqual([0, 0, 100, 80]);
    expect(inside(Grid).map(boxOf)).toEqual([
      [-30, 25, 20, 10],
      [25, 25, 50, 30],
      [-30, -10, 40, 20],
      [25, -10, 50, 20],
      [-30, -35, 10, 10],
    ]);
  });

  test('a grid without a number of columns has as many as the screen holds', async () => {
    const { sim, world, boxOf } = await screen((world) =>
      boxes(world, world.spawn(Grid), ...Array(12).fill([100, 20])),
    );
    expect(boxOf(world.single(Grid)).slice(2)).toEqual([760, 50]);
    sim.resize({ width: 390 }).step();
    expect(boxOf(world.single(Grid)).slice(2)).toEqual([320, 110]);
  });

  test('a row wraps, and justifies each line by itself', async () => {
    const { boxOf, inside } = await screen((world) =>
      boxes(
        world,
        world.spawn(Wrap({ justify: 'end', align: 'start' }), Box({ width: 100 })),
        [40, 10],
        [50, 20],
        [30, 10],
      ),
    );
    expect(inside(Wrap).map(boxOf)).toEqual([
      [-30, 15, 40, 10],
      [25, 10, 50, 20],
      [35, -15, 30, 10],
    ]);
  });

  test('a row that must shrink anyway does not wrap where that would make it smaller', async () => {
    const { world } = await screen((world) =>
      boxes(world, world.spawn(Wrap({ gap: 0 })), [484, 500], [484, 500]),
    );
    expect(world.get(world.single(Wrap), Transform).scaleX).toBeCloseTo(0.8);
  });

  test('keys follow the lines of a grid, wrap round, and scroll it', async () => {
    const { world, keys, named } = await screen((world) => {
      const grid = childOf(
        world.spawn(childOf(world.spawn(Menu)), Grid({ columns: 3 }), Scroll, Box({ height: 100 })),
      );
      for (const id of 'abcdefgh') world.spawn(grid, ItemSlot({ id, disabled: id === 'e' }));
    });
    const path = ['Right', 'Right', 'Down', 'Left', 'Left', 'Down', 'Down'].map((way) => keys(`Arrow${way}`));
    expect(path).toEqual([...'bcfdfhb'].map(named));
    keys('ArrowUp');
    expect(world.get(world.single(Scroll), Scroll).offset).toBe(3 * 55 + 20 - 100);
  });

  test('an image keeps its proportions, sizes a button, and takes its room once it has loaded', async () => {
    const { sim, world, boxOf, named } = await screen((world) => {
      world.spawn(Image({ id: 'own', image: 'wide' }));
      world.spawn(Image({ id: 'late', image: 'late' }), Box({ height: 50 }));
      world.spawn(
        childOf(world.spawn(Button({ id: 'button' }))),
        Image({ image: 'wide' }),
        Box({ width: 100 }),
      );
    });
    const sizes = () => ['own', 'late', 'button'].map((id) => boxOf(named(id)).slice(2));
    expect(sizes()).toEqual([
      [40, 20],
      [0, 50],
      [112, 62],
    ]);
    world.assets.load('late');
    await sim.step(3).loadAssets();
    expect(sim.step() && sizes()[1]).toEqual([100, 50]);
  });

  test('a box fits its own text, and a label its spans and icons', async () => {
    const { sim, world, boxOf, named } = await screen((world) => {
      world.spawn(Panel({ padding: 5 }), Text({ text: 'Hello' }));
      world.spawn(
        Label({ id: 'label', text: 'A', size: 20, spans: [{ icon: 'wide' }, { text: 'B', size: 40 }] }),
      );
    });
    const width = (text, size) => measureText(world, { text, size }).width;
    expect(boxOf(named('label'))[2]).toBeCloseTo(width('A', 20) + 40 + width('B', 40), 1);
    world.set(world.single(Panel), Text, { text: 'Goodbye' });
    sim.step();
    expect(boxOf(world.single(Panel))[2]).toBeCloseTo(width('Goodbye', 24) + 10, 1);
  });
});

describe('drag and drop', () => {
  const bag = (world) => {
    const menu = childOf(world.spawn(Menu, Panel({ padding: 0 }), U.Row({ gap: 0 })));
    const slots = [...'abc'].map((id) =>
      world.spawn(menu, ItemSlot({ id, disabled: id === 'c' }), Box({ width: 100 })),
    );
    world.spawn(menu, Button({ id: 'close' }), Box({ width: 100 }));
    world.spawn(childOf(slots[0]), Box({ width: 30, height: 30 }), Draggable, Tooltip({ text: 'Sword' }));
  };

  test('a box follows the pointer, and returns to its place unless the game moves it', async () => {
    const { sim, world, boxOf, heard } = await screen(bag);
    const item = world.single(Draggable);
    sim.touch(at(-145, 5)).step().touch(at(-45, 20)).step(3);
    expect(boxOf(item).slice(0, 2)).toEqual([-50, 15]);
    sim.lift().step();
    expect(boxOf(item).slice(0, 2)).toEqual([-150, 0]);
    sim.drag(item, at(50, 0)).step().click(item).step();
    expect(heard).toEqual(['dropped on b', 'dropped on null', 'used a']);
  });

  test('keys carry it between the places that take it, and Escape only puts it back', async () => {
    const { sim, world, boxOf, keys, named, heard } = await screen(bag);
    const item = world.single(Draggable);
    expect([keys('Enter', 'ArrowRight'), boxOf(item)[0]]).toEqual([named('b'), -36]);
    const snapshot = sim.snapshot();
    expect(keys('ArrowRight')).toBe(named('a'));
    keys('Enter');
    sim.restore(snapshot);
    expect(keys('Escape', 'Escape')).toBe(named('a'));
    keys('PadA', 'PadRight', 'PadA');
    expect(heard).toEqual(['used a', 'dropped on a', 'cancelled', 'pause', 'dropped on b']);
    expect([world.query(Dragged), world.get(item, Transform).z, boxOf(item)[0]]).toEqual([[], 0, -150]);
  });

  test('a carry ends with its menu, and plain boxes need no slots', async () => {
    const { sim, world, keys, heard } = await screen((world) => {
      const [item, bin] = boxes(world, world.spawn(Menu), [30, 30], [30, 30]);
      world.add(item, Draggable);
      world.add(bin, DropZone);
    });
    expect(keys('Enter', 'ArrowDown', 'Enter')).toBe(world.single(Draggable));
    keys('Enter');
    world.add(world.single(Menu), Visibility({ visible: false }));
    sim.step();
    expect(heard).toEqual([`dropped on ${world.single(DropZone)}`, 'cancelled']);
  });

  test('an item held at the end of a list scrolls it, and a window stays where it is put', async () => {
    const { sim, world, boxOf, inside } = await screen((world) => {
      const [item] = boxes(world, world.spawn(Scroll, Box({ height: 100 })), [50, 50], [50, 150]);
      world.add(item, Draggable);
      world.spawn(Panel, Draggable, Anchor({ at: 'top-left' }));
    });
    sim.touch(inside(Scroll)[0]).step().touch(at(0, -48)).step(30);
    expect(world.get(world.single(Scroll), Scroll).offset).toBe(110);
    sim.lift().step().drag(world.single(Panel), at(200, 100)).step(3);
    expect(boxOf(world.single(Panel)).slice(0, 2)).toEqual([200, 100]);
  });
});

describe('tooltips', () => {
  const edgesOf = (world) =>
    world.query(Bubble).flatMap((e) => {
      const [{ x, y, scaleX }, { width, height }] = [world.get(e, Transform), world.get(e, Rectangle)];
      const [across, up] = [(width * scaleX) / 2, (height * scaleX) / 2];
      return world.get(e, Visibility).visible
        ? { left: x - across, right: x + across, bottom: y - up, top: y + up }
        : [];
    });

  test.each(['top-left', 'bottom-right'])(
    'one at the %s waits, then shows whole beside its box',
    async (place) => {
      const tip = Tooltip({ text: 'A long explanation. '.repeat(8) });
      const { sim, world, named, boxOf } = await screen((world) =>
        world.spawn(Button({ id: 'it' }), Anchor({ at: place, margin: 0 }), tip),
      );
      sim.resize({ width: 240 }).step().movePointer(named('it')).step(29);
      expect(edgesOf(world)).toEqual([]);
      const [{ left, right, top, bottom }] = sim.step() && edgesOf(world);
      expect(Math.max(-left, right)).toBeCloseTo(112, 3);
      expect(Math.abs((place === 'top-left' ? top : bottom) - boxOf(named('it'))[1])).toBeCloseTo(22 + 8, 3);
      expect(Math.max(top, -bottom)).toBeLessThan(300);
      sim.movePointer(at(0, 0)).step();
      expect(world.query(Bubble)).toEqual([]);
    },
  );

  test('the focus shows one, and a finger that asks for one presses nothing', async () => {
    const { sim, world, named, keys, heard } = await screen((world) => {
      const menu = childOf(world.spawn(Menu));
      world.spawn(menu, Button({ id: 'plain' }));
      world.spawn(menu, Button({ id: 'it' }), Tooltip({ text: 'Why' }));
    });
    const countAfter = (ticks) => sim.step(ticks) && edgesOf(world).length;
    expect([countAfter(40), keys('ArrowDown') && countAfter(40), keys('ArrowUp') && countAfter(1)]).toEqual([
      0, 1, 0,
    ]);
    expect(sim.touch(named('it')) && countAfter(40)).toBe(1);
    sim.lift().step(2);
    expect(heard).toEqual([]);
    sim.touch(named('it')).step(5).lift().step();
    expect(heard).toEqual(['used it']);
  });
});

test('a reveal counts what a reader would, ends once, and starts again with a new text', async () => {
  const { sim, world, named, heard } = await screen((world) =>
    world.spawn(
      Label({ id: 'line', text: 'e\u0301👨‍👩‍👧', spans: [{ icon: 'wide', text: 'sword' }, { text: '!' }] }),
      Reveal({ speed: 30 }),
    ),
  );
  const line = named('line');
  world.timeScale = 0;
  expect([U.isRevealed(sim.step(6).world, line), U.isRevealed(sim.step(2).world, line)]).toEqual([
    false,
    true,
  ]);
  expect([world.get(line, Reveal).shown, sim.step(9) && heard]).toEqual([4, ['revealed line']]);
  world.set(line, Label, { text: 'Hi', spans: [] });
  expect([U.isRevealed(world, line), sim.step().world.get(line, Reveal).shown]).toEqual([false, 0.5]);
  U.revealAll(world, line);
  expect([U.isRevealed(world, line), sim.step() && heard.length]).toEqual([true, 2]);
});

test.each([null, { except: ['ui'] }])(
  'a HUD lies in its own camera’s area, with layers %j',
  async (layers) => {
    const { world, named } = await screen((world) => {
      for (const [id, x, width] of [
        ['left', 0, 0.25],
        ['right', 0.25, 0.75],
      ]) {
        const camera = world.spawn(
          Camera({ width: 100, fit: 'expand', area: { x, y: 0, width, height: 1 }, layers }),
        );
        world.spawn(Button({ id }), Anchor({ at: 'top-left', margin: 0 }), ForCamera({ camera }));
      }
      if (layers) world.spawn(Camera({ order: 1, layers: ['ui'], clearColor: 'transparent' }));
    });
    const hits = [2, 42, 46, 198, 202, 242, 246, 470].map((canvasX) =>
      pointableAt(world, { canvasX, canvasY: 22 }),
    );
    expect(hits).toEqual([
      named('left'),
      named('left'),
      null,
      null,
      named('right'),
      named('right'),
      null,
      null,
    ]);
  },
);

test('mistakes are named', async () => {
  const { sim, world } = await screen(() => {});
  expect(() => world.spawn(Grid({ columns: -1 }))).toThrow(/columns.*as many as fit/s);
  expect(() => world.spawn(U.Skin({ panel: 'wide' }))).toThrow(/panel.*not a skin/s);
  expect(() => (world.resource(U.Skins).panel = { image: 'wdie' })).toThrow(/wdie.*wide/s);
  expect(() => world.spawn(Label({ spans: [{ icon: 'uiFont' }] }))).toThrow(/no image named "uiFont"/);
  expect(() => world.spawn(Camera({ layers: 'ui' }))).toThrow(/except/);
  world.spawn(Reveal);
  expect(() => sim.step()).toThrow(/nothing to reveal/);
});
