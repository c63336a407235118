import {
  Bindings,
  Camera,
  Rectangle,
  Text,
  Transform,
  Visibility,
  Volumes,
  childOf,
  defineGame,
  worldPose,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import {
  Activated,
  Anchor,
  Bar,
  Box,
  Button,
  Changed,
  Column,
  Focused,
  Label,
  LayoutSize,
  Menu,
  Panel,
  Rebind,
  Row,
  Scroll,
  Slider,
  Theme,
  Toggle,
  TouchButton,
  TouchStick,
  boundTo,
  ui,
  wasActivated,
  widget,
} from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';

const actions = {
  fire: ['MouseLeft', 'Touch'],
  jump: ['Space', 'PadA'],
  zoom: ['WheelDown'],
  pause: ['Escape'],
  move: { negative: ['KeyA'], positive: ['KeyD'] },
};

async function screen(setup, options) {
  const sim = await simulate(defineGame({ plugins: [ui()], actions, setup }), options);
  const { world } = sim;
  const boxOf = (e) => {
    const [{ x, y, scaleX }, { width, height }] = [worldPose(world, e), world.get(e, LayoutSize)];
    return [x, y, width * scaleX, height * scaleX].map((value) => Math.round(value * 100) / 100 + 0);
  };
  const focusAfter = (...keys) => {
    for (const key of keys) sim.press(key).step();
    return world.get(world.single(Focused), Button).id;
  };
  return { sim, world, input: world.input, boxOf, focusAfter, named: (id) => widget(world, id) };
}

const buttons = (world, parent, ...ids) =>
  ids.map((id) => world.spawn(childOf(parent), Button({ id, text: id })));
const at = (x, y) => ({ x, y, space: 'screen' });

test('a bar fills from its left end, by its share of the maximum', async () => {
  const { sim, world, boxOf, named } = await screen((world) =>
    world.spawn(Bar({ id: 'health', max: 5, color: 'red' }), Box({ width: 200 }), Anchor({ at: 'top-left' })),
  );
  const bar = named('health');
  const [, fill] = world.children(bar);
  const widthAt = (value) => (world.set(bar, Bar, { value }), sim.step(), world.get(fill, Rectangle).width);
  expect([2, 0, -1, 9].map(widthAt)).toEqual([80, 0, 0, 200]);
  expect(boxOf(bar)).toEqual([-284, 277, 200, 14]);
  expect([worldPose(world, fill).x, world.get(fill, Rectangle).anchorX]).toEqual([-384, 0]);
});

describe('layout', () => {
  test('a row pads, spaces, grows and aligns its children, and skips hidden ones', async () => {
    let boxes;
    const { sim, world, boxOf } = await screen((world) => {
      const row = childOf(
        world.spawn(Panel({ padding: 10 }), Row({ gap: 20, align: 'end' }), Box({ width: 300 })),
      );
      boxes = [
        { width: 50, height: 100 },
        { grow: 1, height: 40 },
        { width: 30, height: 10 },
      ].map((size) => world.spawn(row, Box(size)));
    });
    expect(boxes.map(boxOf)).toEqual([
      [-115, 0, 50, 100],
      [10, -30, 160, 40],
      [125, -45, 30, 10],
    ]);
    world.add(boxes[0], Visibility({ visible: false }));
    sim.step();
    expect(boxOf(boxes[1])).toEqual([-25, 0, 230, 40]);
  });

  test("anchors follow the screen, in CSS pixels whatever the camera's units", async () => {
    const { sim, world, boxOf } = await screen((world) => {
      world.spawn(Camera({ height: 300 }));
      world.spawn(Box({ width: 100, height: 40 }), Anchor({ at: 'top-right', margin: 10 }));
    });
    expect(boxOf(world.single(Box))).toEqual([170, 135, 50, 20]);
    sim.resize({ width: 1000, pixelRatio: 2 }).step();
    expect(boxOf(world.single(Box))).toEqual([220, 135, 50, 20]);
    world.resource(Theme).units = 'camera';
    sim.step();
    expect(boxOf(world.single(Box))).toEqual([190, 120, 100, 40]);
  });

  test('a box too large for the screen shrinks, and a long label wraps', async () => {
    const { world, boxOf, named } = await screen((world) => {
      world.spawn(Column, Box({ width: 1568, height: 100 }));
      world.spawn(Label({ id: 'long', text: 'word '.repeat(60) }));
    });
    expect(boxOf(world.single(Column))).toEqual([0, 0, 784, 50]);
    expect(boxOf(named('long'))[2]).toBeLessThanOrEqual(768);
    expect(boxOf(named('long'))[3]).toBeGreaterThan(3 * 18);
  });
});

describe('pointers', () => {
  test('a click on a button or a panel is consumed, and one beside them is not', async () => {
    const { sim, world, input, named } = await screen((world) => buttons(world, world.spawn(Panel), 'go'));
    sim.click(named('go')).step();
    expect([wasActivated(world, 'go'), input.justPressed('fire')]).toEqual([true, false]);
    sim.touch(at(0, 35)).lift().step();
    expect([wasActivated(world, 'go'), input.justPressed('fire')]).toEqual([false, false]);
    expect(sim.click(at(0, 100)).step().world.input.justPressed('fire')).toBe(true);
    world.set(named('go'), Button, { disabled: true });
    sim.click(named('go')).step();
    expect([wasActivated(world, 'go'), input.justPressed('fire')]).toEqual([false, false]);
  });

  test('a modal menu covers a HUD that was spawned after it', async () => {
    const { sim, world, named } = await screen((world) => {
      buttons(world, world.spawn(Menu), 'ok');
      world.spawn(Button({ id: 'hud' }), Anchor({ at: 'top' }));
    });
    expect(sim.click(named('hud')).step().world.events(Activated)).toEqual([]);
    world.set(world.single(Menu), Menu, { modal: false });
    expect(wasActivated(sim.step().click(named('hud')).step().world, 'hud')).toBe(true);
  });

  test('a bound slider follows the pointer and the resource, in steps', async () => {
    const { sim, world, named } = await screen((world) =>
      world.spawn(Slider({ id: 'music', step: 0.1 }), Box({ width: 246 }), boundTo(Volumes, 'music')),
    );
    sim.click(at(-42, 0)).step();
    expect([world.resource(Volumes).music, world.events(Changed)[0].value]).toEqual([0.3, 0.3]);
    sim.drag(at(0, 0), at(-390, 200)).step();
    expect(world.resource(Volumes).music).toBe(0);
    world.resource(Volumes).music = 0.5;
    expect(sim.step().world.get(named('music'), Slider).value).toBe(0.5);
  });
});

describe('lists', () => {
  const list = (world) =>
    buttons(
      world,
      world.spawn(Menu({ modal: false }), Scroll, Box({ width: 200, height: 200 })),
      ...'abcdefghij',
    );
  const offsetOf = ({ world }) => world.get(world.single(Scroll), Scroll).offset;

  test('the wheel scrolls to the end and no further, and is kept from the game', async () => {
    const { sim, input } = await screen(list);
    expect(offsetOf(sim.movePointer(at(0, 0)).scroll(0, 5000).step())).toBe(10 * 44 + 9 * 10 - 200);
    expect(input.justPressed('zoom')).toBe(false);
    expect(sim.movePointer(at(300, 0)).scroll(0, 50).step().world.input.justPressed('zoom')).toBe(true);
  });

  test('what is scrolled out of sight cannot be clicked, until the focus brings it in', async () => {
    const { sim, named, focusAfter, boxOf } = await screen(list);
    expect(sim.click(named('f')).step().world.events(Activated)).toEqual([]);
    expect(focusAfter('ArrowUp')).toBe('j');
    expect(boxOf(named('j'))[1]).toBe(-78);
  });

  test('a finger drags and flicks without clicking, and the bar drags the other way', async () => {
    const { sim, world } = await screen(list);
    expect(offsetOf(sim.touch(at(0, -20)).step().touch(at(0, 20)).step())).toBeCloseTo(40);
    expect(sim.lift().step().world.events(Activated)).toEqual([]);
    expect(offsetOf(sim.step(120))).toBeGreaterThan(80);
    expect(world.get(world.single(Scroll), Scroll).speed).toBe(0);
    expect(offsetOf(sim.drag(at(96, 0), at(96, -150)).step())).toBe(330);
  });

  test('keys scroll a list that has only text', async () => {
    const { sim } = await screen((world) => {
      const credits = world.spawn(childOf(world.spawn(Menu)), Scroll, Box({ height: 100 }));
      world.spawn(childOf(credits), Label({ text: 'line\n'.repeat(20) }));
    });
    expect(offsetOf(sim.press('ArrowDown').step())).toBe(44);
  });
});

describe('keys and gamepads', () => {
  const grid = (world) => {
    const menu = world.spawn(Menu);
    buttons(world, world.spawn(childOf(menu), Row), 'a', 'b');
    world.spawn(childOf(menu), Button({ disabled: true }));
    buttons(world, world.spawn(childOf(menu), Row), 'c', 'd');
  };

  test('the focus follows rows and columns, skips what is disabled, and wraps', async () => {
    const { focusAfter } = await screen(grid);
    const keys = ['ArrowRight', 'PadDown', 'PadRight', 'ArrowDown'];
    expect([focusAfter(), ...keys.map((key) => focusAfter(key))]).toEqual(['a', 'b', 'd', 'c', 'a']);
  });

  test('a held stick repeats after a pause, also at a time scale of 0', async () => {
    const { sim, world, named } = await screen((world) =>
      world.spawn(childOf(world.spawn(Menu)), Slider({ id: 's' })),
    );
    world.timeScale = 0;
    expect(sim.gamepad('LeftX', 1).step(24).world.get(named('s'), Slider).value).toBe(0.05);
    expect(sim.step(12).world.get(named('s'), Slider).value).toBe(0.15);
  });

  test('the key that works a menu does not reach the game until it is pressed again', async () => {
    const { sim, world, input } = await screen(grid);
    sim.hold('Space').step();
    expect([wasActivated(world, 'a'), input.justPressed('jump')]).toEqual([true, false]);
    world.despawn(world.single(Menu));
    sim.press('KeyQ').step();
    expect([input.isDown('jump'), input.axis('jump')]).toEqual([false, 0]);
    expect(sim.release('Space').press('Space').step().world.input.justPressed('jump')).toBe(true);
  });

  test('a dialog takes the keys, and the menu beneath it then has its focus back', async () => {
    const { sim, world, focusAfter } = await screen(grid);
    focusAfter('ArrowRight');
    const dialog = world.spawn(Menu);
    const toggle = world.spawn(childOf(dialog), Toggle);
    expect(sim.step().press('PadA').step().world.get(toggle, Toggle).value).toBe(true);
    world.despawn(dialog);
    sim.step();
    expect(focusAfter()).toBe('b');
  });
});

describe('rebinding', () => {
  const controls = (world) => {
    const menu = childOf(world.spawn(Menu));
    world.spawn(menu, Rebind({ action: 'jump' }));
    world.spawn(menu, Rebind({ action: 'move', direction: 'negative' }));
  };

  test("it swaps with the action that had the key, keeps the gamepad's, and presses nothing", async () => {
    const { sim, world, input } = await screen(controls);
    sim.press('Enter').step().hold('KeyA').step(2);
    expect([input.binding('jump').positive, input.binding('move').negative]).toEqual([
      ['KeyA', 'PadA'],
      ['Space'],
    ]);
    expect([input.isDown('jump'), input.axis('move')]).toEqual([false, 0]);
    expect(
      world
        .query(Text)
        .map((e) => world.get(e, Text).text)
        .filter(Boolean),
    ).toEqual(['A', 'Space']);
    expect(sim.release('KeyA').press('KeyA').step().world.input.justPressed('jump')).toBe(true);
  });

  test('Escape cancels without pausing, and seeking back undoes a change', async () => {
    const { sim, world, input } = await screen(controls);
    sim.press('Enter').step().press('Escape').step();
    expect([input.justPressed('pause'), world.resource(Bindings).changed]).toEqual([false, {}]);
    sim.press('Enter').step().press('KeyJ').step();
    expect(input.boundControls).toContain('KeyJ');
    await sim.seek(2);
    expect(input.boundControls).not.toContain('KeyJ');
    expect(() => input.rebind('jump', ['Spce'])).toThrow(/no control named "Spce"/);
  });
});

describe('on-screen controls', () => {
  const pad = (world) => {
    world.spawn(TouchStick({ x: 'move', radius: 100, deadZone: 0 }), Transform({ x: -200 }));
    world.spawn(TouchButton({ action: 'jump' }), Transform({ x: 200 }));
    world.spawn(TouchButton({ action: 'pause' }), Transform({ x: 300 }));
  };
  const touched = async () => {
    const parts = await screen(pad);
    parts.sim.touch(at(0, 200)).lift().step();
    return parts;
  };

  test('they appear with a touch and go with a key', async () => {
    const { sim, world } = await screen(pad);
    const shown = () => sim.step().world.get(world.single(TouchStick), Visibility).visible;
    expect([shown(), sim.press('Touch') && shown(), sim.press('KeyQ') && shown()]).toEqual([
      false,
      true,
      false,
    ]);
  });

  test('two thumbs drive two actions, and no touch reaches the game', async () => {
    const { sim, input } = await touched();
    sim.touch(at(-235, 0)).touch(at(200, 0), 1).step();
    expect([input.axis('move'), input.justPressed('jump'), input.isDown('fire')]).toEqual([
      expect.closeTo(-0.5),
      true,
      false,
    ]);
    sim.touch(at(100, 0)).touch(at(300, 0), 1).step();
    expect([input.axis('move'), input.justReleased('jump'), input.isDown('pause')]).toEqual([1, true, true]);
    sim.lift().lift(1).step();
    expect([input.axis('move'), input.isDown('pause')]).toEqual([0, false]);
  });

  test('a tap within one tick presses, and a despawned button lets go', async () => {
    const { sim, world, input } = await touched();
    sim.touch(at(200, 0)).lift().step();
    expect([input.justPressed('jump'), input.isDown('jump')]).toEqual([true, false]);
    sim.touch(at(200, 0)).step();
    world.despawn(world.query(TouchButton)[0]);
    expect(sim.step().world.input.justReleased('jump')).toBe(true);
  });
});

test('mistakes are named', async () => {
  await expect(screen((world) => world.spawn(TouchButton({ action: 'jmp' })))).rejects.toThrow(
    /no action named "jmp"/,
  );
  await expect(simulate(defineGame({ setup: (world) => world.spawn(Button) }))).rejects.toThrow(
    /plugins: \[ui\(\)\]/,
  );
  expect(() => boundTo(Volumes, 'musik')).toThrow(/Use one of: master, music/);
  const { named } = await screen((world) => world.spawn(Button({ id: 'play' })));
  expect(() => named('plya')).toThrow(/Use one of: play/);
});
