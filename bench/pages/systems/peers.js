// The same jobs as the game's, without Tandem. Each returns a function that runs a tick and tells its result.
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { CHURN_CAPACITY, MOVERS, POPULATION, TURNOVER } from './scene.js';

function drift({ x, y, speedX, speedY }, dt) {
  for (let i = 0; i < x.length; i++) {
    x[i] += speedX[i] * dt;
    y[i] += speedY[i] * dt;
  }
  return x[MOVERS - 1];
}

export function loop() {
  const column = (valueAt) => Float32Array.from({ length: MOVERS }, (_, i) => valueAt(i));
  const columns = {
    x: column(() => 0),
    y: column(() => 0),
    speedX: column(() => 60),
    speedY: column((i) => i % 7),
  };
  return () => drift(columns, 1 / 60);
}

export function churn() {
  const world = createWorld();
  const Position = { x: new Float32Array(CHURN_CAPACITY), y: new Float32Array(CHURN_CAPACITY) };
  const Expiry = { tick: new Int32Array(CHURN_CAPACITY) };
  const spawn = (place, tick) => {
    const e = addEntity(world);
    addComponent(world, e, Position);
    addComponent(world, e, Expiry);
    Position.x[e] = place;
    Position.y[e] = tick;
    Expiry.tick[e] = tick;
  };
  for (let i = 0; i < POPULATION; i++) spawn(i, 1 + Math.floor(i / TURNOVER));
  let ticks = 0;
  return () => {
    const tick = ++ticks;
    const expiry = Expiry.tick;
    const entities = query(world, [Position, Expiry]);
    for (let i = 0; i < entities.length; i++)
      if (expiry[entities[i]] === tick) removeEntity(world, entities[i]);
    for (let i = 0; i < TURNOVER; i++) spawn(i, tick + POPULATION / TURNOVER);
    return entities.length;
  };
}
