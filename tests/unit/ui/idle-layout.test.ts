import fc from 'fast-check';
import { Transform, Visibility, childOf, defineGame, pixels } from 'tandem-engine';
import { Draggable, DropZone } from 'tandem-engine/pointing';
import { simulate } from 'tandem-engine/testing';
import {
  Anchor,
  Box,
  Button,
  Column,
  Grid,
  Label,
  Menu,
  Panel,
  Row,
  Scroll,
  Skins,
  Slider,
  Theme,
  Tooltip,
  Wrap,
  ui,
} from 'tandem-engine/ui';
import { expect, test } from 'vitest';

const game = defineGame({
  capacity: 500,
  assets: { skin: pixels({ width: 3, height: 3, data: new Uint8Array(36) }) },
  plugins: [ui()],
  setup(world) {
    const menu = childOf(world.spawn(Menu, Panel));
    world.spawn(menu, Slider({ text: 'Music' }));
    const list = childOf(world.spawn(menu, Scroll, Column, Box({ height: 120 })));
    for (let i = 0; i < 6; i++) world.spawn(list, Button({ text: `Row ${i}` }));
    world.spawn(Label({ text: '0' }), Anchor({ at: 'top-left' }));
  },
});

const pick = (world, component, n) => world.query(component)[n % world.query(component).length];
const EDITS = [
  ({ world }, n) => (world.columns(Box).width[pick(world, Box, n)] = n * 9),
  ({ world }, n) => (world.columns(Label).text[pick(world, Label, n)] = 'x'.repeat(n)),
  ({ world }, n) => world.set(pick(world, Box, n), Transform, { x: n }),
  ({ world }, n) => world.add(pick(world, Box, n), Visibility({ visible: n % 2 === 0 })),
  ({ world }, n) => world.spawn(childOf(pick(world, Box, n)), Row, Panel),
  ({ world }, n) => world.query(Button).length > 1 && world.despawn(pick(world, Button, n)),
  ({ world }, n) => world.set(world.single(Scroll), Scroll, { offset: n * 5 }),
  ({ world }, n) => (world.resource(Theme).fontSize = 10 + n),
  ({ world }) => world.spawn(Transform),
  ({ world }, n) => world.add(pick(world, Box, n), n % 2 ? Grid({ columns: n % 3 }) : Wrap),
  ({ world }, n) =>
    world.add(pick(world, Button, n), Draggable, DropZone, Tooltip({ text: 'Tip', delay: 0.1 })),
  ({ world }, n) => (world.resource(Skins).control = n % 3 ? { image: 'skin', scale: n } : null),
  ({ world }, n) => world.columns(Label).spans[pick(world, Label, n)].push({ text: '', icon: 'skin' }),
  (sim, n) => sim.resize({ width: 300 + n * 20 }),
  (sim, n) => sim.press(['ArrowDown', 'ArrowUp', 'ArrowRight', 'Enter'][n % 4]),
  (sim, n) => sim.movePointer({ x: 0, y: 100 - n * 7, space: 'screen' }),
];

test('skipping the layout of unchanged UI gives what laying it out in every tick would', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(30), fc.nat(25)), { maxLength: 12, size: 'max' }),
      async (steps) => {
        const [sim, always] = [await simulate(game), await simulate(game)];
        for (const [edit, n, ticks] of steps) {
          for (const each of [sim, always]) EDITS[edit](each, n);
          for (let i = 0; i <= ticks; i++) {
            // A restore makes the next layout a full one.
            expect(sim.step().hash()).toBe(always.step().restore(always.snapshot()).hash());
          }
        }
      },
    ),
    { numRuns: 25 },
  ));
