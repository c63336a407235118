import { Camera, Transform, Velocity, type World, childOf, defineGame, math, tag } from 'tandem-engine';
import { ClipEnded, NineSlice, Parallax, SheetSprite, TilingSprite, sheets } from 'tandem-engine/sheets';
import { assets } from './art';

const Hero = tag('Hero');

function setup(world: World): void {
  for (const [image, y, x] of [
    ['far', 62, 0.2],
    ['near', 26, 0.5],
    ['ground', -30, 1],
  ] as const) {
    world.spawn(Transform({ y }), TilingSprite({ image, width: Infinity, anchorY: 1 }), Parallax({ x }));
  }
  const camera = world.spawn(Camera({ height: 150, clearColor: '#cfe8ff' }), Velocity({ x: 45 }));
  world.spawn(Hero, childOf(camera), Transform({ y: -31 }), SheetSprite({ sheet: 'slime', clip: 'creep' }));

  world.spawn(childOf(camera), Transform({ y: 44 }), NineSlice({ image: 'panel', height: 38, border: 5 }));
  [0, 3, 4, 7].forEach((frame, i) => {
    world.spawn(
      childOf(camera),
      Transform({ x: i * 30 - 45, y: 28 + (frame < 7 ? 7 : -8) }),
      SheetSprite({ sheet: 'slime', frame }),
    );
  });
}

function jump(world: World): void {
  if (world.input.justPressed('jump')) world.set(world.single(Hero), SheetSprite, { clip: 'jump' });
  for (const { entity } of world.events(ClipEnded)) world.set(entity, SheetSprite, { clip: 'creep' });
}

function stretchPanel(world: World): void {
  world.set(world.single(NineSlice), NineSlice, { width: 160 + 24 * math.sin(world.time * 2) });
}

export default defineGame({
  plugins: [sheets()],
  assets,
  actions: { jump: ['Space', 'MouseLeft', 'Touch'] },
  setup,
  systems: [jump, { run: stretchPanel, atStart: true }],
});
