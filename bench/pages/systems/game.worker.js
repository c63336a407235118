import { Transform, component, defineGame, f32, i32 } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import { CHURN_CAPACITY, MOVERS, POPULATION, TURNOVER } from './scene.js';

const Drift = component('Drift', { speedX: f32(), speedY: f32() });
const Expiry = component('Expiry', { tick: i32() });

function drift(world) {
  const { x, y } = world.columns(Transform);
  const { speedX, speedY } = world.columns(Drift);
  const { dt } = world;
  const entities = world.query(Transform, Drift);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    x[e] += speedX[e] * dt;
    y[e] += speedY[e] * dt;
  }
}

function renew(world) {
  const expiry = world.columns(Expiry).tick;
  const { tick } = world;
  const entities = world.query(Transform, Expiry);
  for (let i = 0; i < entities.length; i++) if (expiry[entities[i]] === tick) world.despawn(entities[i]);
  for (let i = 0; i < TURNOVER; i++) spawnMortal(world, i, tick + POPULATION / TURNOVER);
}

function spawnMortal(world, place, tick) {
  world.spawn(Transform({ x: place, y: tick }), Expiry({ tick }));
}

const games = {
  loop: defineGame({
    capacity: MOVERS,
    setup(world) {
      for (let i = 0; i < MOVERS; i++) world.spawn(Transform, Drift({ speedX: 60, speedY: i % 7 }));
    },
    systems: [drift],
    view: (world) => world.columns(Transform).x[MOVERS],
  }),
  churn: defineGame({
    capacity: CHURN_CAPACITY,
    setup(world) {
      for (let i = 0; i < POPULATION; i++) spawnMortal(world, i, 1 + Math.floor(i / TURNOVER));
    },
    systems: [renew],
    view: (world) => world.entityCount,
  }),
};

games.idle = { ...games.loop, systems: [] };

serve(games[self.name]);
