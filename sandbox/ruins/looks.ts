// The sky, the figures and the sparks. None of it is sent, hashed or rolled back.
import {
  type Entity,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  entity,
  math,
  onAdded,
  tag,
} from 'tandem-engine';
import {
  AnimationEvent,
  Billboard,
  DirectionalLight,
  Environment,
  Fog,
  Orientation,
  Shadows,
  blendWeights,
  euler,
  playAnimation,
  setModelMaterial,
  spawnModel,
  stopAnimation,
  worldPosition,
} from 'tandem-engine/3d';
import { Character3D } from 'tandem-engine/3d/physics';
import { Emitter3D, burst } from 'tandem-engine/particles';
import { Bar } from 'tandem-engine/ui';
import { assets } from './assets';
import { RUN_SPEED } from './fighting';
import { Crate, Crumbled, Fighter, Gate, Guard, Hero, Plate, Quest, Struck, Sunstone, Swung } from './state';

export const PLAYER_COLORS = ['#2f7de1', '#e8b020'];

/** On a fighter: its model and its health bar. */
const Figure = component('Figure', { model: entity(), bar: entity() });
const [Sparks, Dust] = [tag('Sparks'), tag('Dust')];

export function setUpLooks(world: World): void {
  world.spawn(Environment({ panorama: assets.sky, intensity: 0.75 }));
  world.spawn(Fog({ color: '#93a8b0', near: 22, far: 70 }));
  world.spawn(Shadows({ quality: 'low' }));
  world.spawn(
    DirectionalLight({ color: '#ffe0b0', intensity: 1.25, shadows: true, shadowDistance: 26 }),
    Orientation(euler({ yaw: 0.9, pitch: -0.7 })),
  );
  const flight = { speed: 6, speedVariation: 0.6, gravityY: -12, lifetime: 0.5 };
  const colors = ['white', '#ffb030', '#ff500000'];
  world.spawn(
    Sparks,
    Emitter3D({ ...flight, sizes: [0.07, 0.03], stretch: 0.04, colors, blend: 'additive' }),
  );
  world.spawn(
    Dust,
    Emitter3D({
      speed: 0.8,
      radius: 0.15,
      lifetime: 0.5,
      sizes: [0.12, 0.4],
      colors: ['#e4d3b090', '#e4d3b000'],
    }),
  );
}

function dress(world: World, fighter: Entity, asset: typeof assets.knight, color: string): Entity {
  const model = spawnModel(world, asset, childOf(fighter));
  const above = Transform({ y: 2.25, scaleX: 0.006, scaleY: 0.008 });
  const bar = world.spawn(childOf(fighter), above, Billboard, Visibility, Bar({ color }));
  world.add(fighter, Figure({ model, bar }));
  return model;
}

/** Motes rise from whatever the players should go to next. */
const beacon = (color: string) => (world: World, target: Entity) => {
  const look = { sizes: [0.14, 0.04], colors: [`${color}00`, color, `${color}00`] };
  world.add(
    target,
    Emitter3D({
      ...look,
      rate: 24,
      shape: 'ring',
      radius: 0.9,
      spread: 0,
      speed: 1.4,
      lifetime: 1.6,
      prewarm: true,
    }),
  );
};

export const dressing = [
  onAdded(Crate, (world, crate) => spawnModel(world, assets.crate, childOf(crate))),
  onAdded(Guard, (world, guard) => dress(world, guard, assets.guard, '#ff4a3a')),
  onAdded(Hero, (world, hero) => {
    const color = PLAYER_COLORS[world.get(hero, Hero).player];
    setModelMaterial(world, dress(world, hero, assets.knight, color), 'Accent', { color });
  }),
  onAdded(Plate, beacon('#7ff0ff')),
  onAdded(Sunstone, beacon('#ffd76a')),
];

export function animate(world: World): void {
  for (const fighter of world.query(Fighter, Figure)) {
    const { model, bar } = world.get(fighter, Figure);
    const { health, maxHealth } = world.get(fighter, Fighter);
    const { vx, vz, airTime } = world.get(fighter, Character3D);
    const gait = blendWeights(math.hypot(vx, vz), { Idle: 0, Run: RUN_SPEED * 0.8 });
    if (health <= 0) playAnimation(world, model!, 'Fall', { fade: 0.1, loop: false });
    else playAnimation(world, model!, airTime > 0.1 ? 'Jump' : gait, { fade: 0.12 });
    world.set(bar!, Bar, { value: health, max: maxHealth });
    world.set(bar!, Visibility, { visible: health > 0 && (health < maxHealth || world.has(fighter, Guard)) });
  }
  // A rollback may have taken away the entity of an event.
  const modelOf = (fighter: Entity): Entity | null | false =>
    world.isAlive(fighter) && world.has(fighter, Figure) && world.get(fighter, Figure).model;
  for (const { entity } of world.events(Swung)) {
    const model = modelOf(entity);
    if (!model) continue;
    const speed = 1 / world.get(entity, Fighter).swingTime;
    playAnimation(world, model, 'Strike', { layer: 'arms', time: 0, speed, fade: 0.05, fadeOut: 0.1 });
  }
  for (const { entity } of world.events(Struck)) {
    const model = modelOf(entity);
    if (!model) continue;
    if (!world.get(entity, Fighter).swing) stopAnimation(world, model, { layer: 'arms', fade: 0.1 });
    playAnimation(world, model, 'Flinch', { layer: 'hurt', time: 0, fadeOut: 0 });
  }
}

export function throwSparks(world: World): void {
  const [sparks, dust] = [world.single(Sparks), world.single(Dust)];
  for (const { point } of world.events(Struck)) burst(world, sparks, 30, point);
  for (const { point } of world.events(Crumbled)) {
    burst(world, sparks, 50, point);
    burst(world, dust, 20, point);
  }
  for (const { entity } of world.events(AnimationEvent))
    if (world.isAlive(entity)) burst(world, dust, 2, worldPosition(world, entity));

  for (const gate of world.query(Gate))
    world.set(world.single(Plate), Emitter3D, { emitting: !world.get(gate, Gate).open });
  for (const stone of world.query(Sunstone)) {
    world.set(stone, Emitter3D, { emitting: !world.query(Guard).length });
    if (world.resource(Quest).outcome === 'won') burst(world, sparks, 3, worldPosition(world, stone));
  }
}
