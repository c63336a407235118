import {
  Camera,
  Circle,
  ClipRect,
  Layer,
  Line,
  Polygon,
  Rectangle,
  SortGroup,
  Sprite,
  Text,
  Transform,
  Visibility,
  childOf,
  defaultFont,
  defineGame,
  pixels,
} from 'tandem-engine';
import {
  Clicked,
  DragStarted,
  Draggable,
  Dragged,
  DropZone,
  Dropped,
  HitArea,
  Hovered,
  Pointable,
  PointerEntered,
  PointerExited,
  Pressed,
  pointing,
} from 'tandem-engine/pointing';
import { Orientation, euler, meshes } from 'tandem-engine/3d';
import { NineSlice, SheetSprite, TilingSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

async function scene(game = {}) {
  const sim = await simulate(
    defineGame({ plugins: [pointing()], actions: { fire: ['MouseLeft', 'Touch'] }, ...game }),
  );
  const clicked = (x, y) => sim.click({ x, y }).step().world.events(Clicked)[0]?.entity;
  return { sim, world: sim.world, clicked };
}

test('each kind of drawable is hit inside its outline and not outside', async () => {
  const image = pixels({ width: 40, height: 20, data: new Uint8Array(3200) });
  const { world, clicked } = await scene({ assets: { image, defaultFont } });
  const cases = [
    [Rectangle({ radius: 30 }), [49, 0], [48, 48]],
    [Rectangle({ anchorX: 0 }), [99, 0], [-1, 0]],
    [Circle(), [35, 35], [36, 36]],
    [
      Polygon({
        points: [
          [0, 0],
          [50, 0],
          [0, 50],
        ],
      }),
      [24, 24],
      [26, 26],
    ],
    [Line({ toX: 50, toY: 50, width: 10 }), [25, 31], [25, 33]],
    [Sprite({ image, width: 80 }), [39, 19], [39, 21]],
    [Text({ text: 'Hello', anchorX: 0 }), [30, 5], [-2, 5]],
    [HitArea({ x: 100, width: 20 }), [109, 0], [0, 0]],
  ];
  for (const [part, inside, outside] of cases) {
    const entity = world.spawn(part, Pointable);
    expect([clicked(...inside), clicked(...outside)], part.component.name).toEqual([entity, undefined]);
    world.despawn(entity);
  }
});

test('a child counts for its pointable ancestor, unless that has a hit area', async () => {
  const { world, clicked } = await scene();
  const parent = world.spawn(Pointable, Transform({ angle: Math.PI / 2, scaleX: 2, scaleY: 2 }));
  world.spawn(childOf(parent), Transform({ x: 100 }), Circle({ radius: 10 }));
  expect([clicked(0, 219), clicked(200, 0)]).toEqual([parent, undefined]);
  world.add(parent, HitArea);
  expect(clicked(0, 219)).toBeUndefined();
});

test('layers, groups, visibility and clips decide what is on top', async () => {
  const { world, clicked } = await scene();
  const group = world.spawn(Transform(), SortGroup);
  const member = world.spawn(childOf(group), Transform({ z: 9 }), Rectangle, Pointable);
  const above = world.spawn(Transform({ z: 1 }), Rectangle, Pointable);
  const hud = world.spawn(Layer({ name: 'ui' }), Transform({ z: -5 }), Rectangle, Pointable);
  expect(clicked(20, 0)).toBe(hud);
  world.add(hud, Visibility({ opacity: 0 }));
  expect(clicked(20, 0)).toBe(above);
  world.remove(group, SortGroup);
  expect(clicked(20, 0)).toBe(member);
  world.add(group, ClipRect({ width: 30 }));
  expect([clicked(20, 0), clicked(10, 0)]).toEqual([above, member]);
});

test('a perspective camera finds a raised card, and one that is turned in space', async () => {
  const { sim, world, clicked } = await scene({ plugins: [pointing(), meshes()] });
  world.spawn(Camera({ projection: 'perspective' }), Transform({ z: 400 }));
  const card = world.spawn(Transform({ z: 200 }), Rectangle, Pointable);
  // Half way to the camera, its edge covers the point twice as far out.
  expect([clicked(98, 0), clicked(102, 0)]).toEqual([card, undefined]);
  world.set(card, Transform, { z: 0 });
  world.add(card, Orientation(euler({ yaw: Math.PI / 3 })));
  expect([clicked(20, 0), clicked(35, 0)]).toEqual([card, undefined]);
  expect(sim.warnings).toEqual([]);
});

test('an inset camera hides what lies beneath it', async () => {
  const { sim, world, clicked } = await scene();
  world.spawn(Camera());
  world.spawn(Camera({ order: 1, area: { x: 0.5, y: 0, width: 0.5, height: 1 } }), Transform({ x: 1000 }));
  world.spawn(Rectangle({ width: 700 }), Pointable);
  const far = world.spawn(Transform({ x: 1000 }), Circle(), Pointable);
  expect([clicked(200, 0), clicked(20, 0)]).toEqual([far, undefined]);
  expect(sim.click(far).step().world.events(Clicked)).toMatchObject([
    { entity: far, x: expect.closeTo(1000) },
  ]);
});

test('hover follows things that move under a still mouse, with their cursor', async () => {
  const { sim, world } = await scene();
  const box = world.spawn(Rectangle, Pointable({ cursor: 'help' }));
  sim.movePointer(box).step();
  expect([world.events(PointerEntered), world.query(Hovered), world.input.cursor]).toEqual([
    [{ entity: box }],
    [box],
    'help',
  ]);
  world.set(box, Transform, { x: 200 });
  sim.step();
  expect([world.events(PointerExited), world.query(Hovered), world.input.cursor]).toEqual([
    [{ entity: box }],
    [],
    '',
  ]);
});

test('a click counts where it happened, and only if it ends on the same entity', async () => {
  const { sim, world } = await scene();
  const box = world.spawn(Rectangle, Pointable);
  sim.click(box).movePointer({ x: 300, y: 0 }).step();
  expect(world.events(Clicked)).toEqual([{ entity: box, pointer: 0, x: 0, y: 0 }]);
  expect(sim.drag(box, { x: 300, y: 0 }).step().world.events(Clicked)).toEqual([]);
  expect(sim.drag({ x: 300, y: 0 }, box).step().world.events(Clicked)).toEqual([]);
  expect(sim.touch(box).step().lift().step().world.events(Clicked)).toHaveLength(1);
});

test('a consumed press reaches no action, even once it has left the entity', async () => {
  const { sim, world } = await scene();
  const box = world.spawn(Rectangle, Pointable({ consumes: true }));
  sim.movePointer(box).hold('MouseLeft').step().movePointer({ x: 300, y: 0 }).step();
  expect([world.input.isDown('fire'), world.input.pointer.isDown, world.has(box, Pressed)]).toEqual([
    false,
    false,
    true,
  ]);
  sim.release('MouseLeft').hold('MouseLeft').movePointer(box).step();
  expect(world.input.justPressed('fire')).toBe(true);
});

test("a drag keeps its grip in a turned parent's units, and drops on a covered zone", async () => {
  const { sim, world } = await scene();
  const zone = world.spawn(Transform({ y: 200 }), Rectangle, DropZone);
  world.spawn(Transform({ y: 200 }), Rectangle, Pointable);
  const parent = world.spawn(Transform({ angle: Math.PI / 2, scaleX: 2, scaleY: 2 }));
  const card = world.spawn(childOf(parent), Circle({ radius: 20 }), Draggable);
  sim.movePointer({ x: 10, y: 0 }).hold('MouseLeft').movePointer({ x: 10, y: 200 }).step();
  expect([world.events(DragStarted).length, world.query(Dragged), world.query(Hovered)]).toEqual([
    1,
    [card],
    [zone],
  ]);
  expect(world.get(card, Transform)).toMatchObject({ x: expect.closeTo(100), y: expect.closeTo(0), z: 100 });
  expect(world.input.cursor).toBe('grabbing');
  sim.release('MouseLeft').step();
  expect(world.events(Dropped)).toMatchObject([{ entity: card, zone, cancelled: false }]);
  expect([world.events(Clicked), world.get(card, Transform).z]).toEqual([[], 0]);
});

test('a drag that is broken off, or misses, puts the entity back', async () => {
  const { sim, world } = await scene();
  const card = world.spawn(Circle, Draggable({ returns: true }));
  sim.drag(card, { x: 200, y: 0 }).step();
  expect([world.events(Dropped)[0].zone, world.get(card, Transform).x]).toEqual([null, 0]);
  world.set(card, Draggable, { returns: false });
  sim.touch(card).touch({ x: 200, y: 0 }).step().queue({ type: 'pointerGone', id: 1 }).step();
  expect([world.events(Dropped)[0].cancelled, world.get(card, Transform).x]).toEqual([true, 0]);
});

test('two fingers drag two things, and a snapshot in mid-drag goes on the same', async () => {
  const { sim, world } = await scene();
  const [left, right] = [-100, 100].map((x) => world.spawn(Transform({ x }), Circle, Draggable));
  sim.touch(left).touch(right, 1).step().touch({ x: -100, y: 50 }).step();
  const snapshot = sim.snapshot();
  const finish = () => sim.touch({ x: 100, y: -70 }, 1).lift().lift(1).step(2).hash();
  const hash = finish();
  expect([left, right].map((e) => Math.round(world.get(e, Transform).y))).toEqual([50, -70]);
  sim.restore(snapshot);
  expect(finish()).toBe(hash);
});

test("an entity that takes a despawned one's id does not inherit its press", async () => {
  const { sim, world } = await scene();
  const old = world.spawn(Circle, Draggable);
  sim.hold('MouseLeft').step();
  world.despawn(old);
  sim.step(2);
  const fresh = world.spawn(Circle, Draggable);
  sim.movePointer({ x: 30, y: 0 }).release('MouseLeft').step();
  expect([world.get(fresh, Transform).x, world.events(Clicked), world.events(Dropped)]).toEqual([0, [], []]);
});

test('sheet sprites, nine-slices and tiling sprites are hit where they are drawn', async () => {
  const image = pixels({ width: 40, height: 10, data: new Uint8Array(1600) });
  const sheet = gridSheet(image, { width: 20, height: 10 });
  const { world, clicked } = await scene({ plugins: [pointing(), sheets()], assets: { image, sheet } });
  const hero = world.spawn(Pointable, SheetSprite({ sheet, width: 40, anchorX: 0, anchorY: 0, flipX: true }));
  const panel = world.spawn(
    Pointable,
    Transform({ y: 100 }),
    NineSlice({ image, width: 80, height: 30, anchorY: 1 }),
  );
  const floor = world.spawn(Pointable, Transform({ y: -100 }), TilingSprite({ image, width: Infinity }));
  expect([clicked(-39, 19), clicked(-41, 19), clicked(-39, 21), clicked(1, 1)]).toEqual([
    hero,
    undefined,
    undefined,
    undefined,
  ]);
  expect([clicked(39, 71), clicked(41, 71), clicked(0, 101)]).toEqual([panel, undefined, undefined]);
  expect([clicked(390, -96), clicked(390, -94)]).toEqual([floor, undefined]);
});
