import { Transform, type World, forgetPast, holdToRewind } from 'tandem-engine';
import { BodyShape } from 'tandem-engine/physics';
import { type Scene, pushScene } from 'tandem-engine/scenes';
import { mapBounds } from 'tandem-engine/tiled';
import { MapBody } from 'tandem-engine/tiled/physics';
import { wasActivated } from 'tandem-engine/ui';
import { LEVELS } from './assets';
import { meetThings } from './encounters';
import { leadCamera, showHero, steerHero } from './hero';
import { offerRewind, showHud, spawnHud } from './hud';
import { spawnScenery } from './scenery';
import { Coin, Ended, Run } from './state';
import { objects, walkBeetles } from './things';

const HAZARD = { sensor: true, layer: 'hazard' };

function enter(world: World, index: number): void {
  const ground = MapBody({ classes: { ledge: { oneWay: true }, spikes: HAZARD, water: HAZARD } });
  const map = spawnScenery(world, index, { objects, layers: { ground: [ground] } });
  const { left, right, y, height } = mapBounds(world, map);
  for (const x of [left - 8, right + 8])
    world.spawn(Transform({ x, y }), BodyShape({ width: 16, height: height * 3 }));
  const allCoins = world.query(Coin).length;
  Object.assign(world.resource(Run), { level: index, phase: 'ready', seconds: 0, coins: 0, allCoins });
  spawnHud(world);
  forgetPast(world);
}

const isUnderWay = (world: World): boolean => ['running', 'hurt'].includes(world.resource(Run).phase);

function runClock(world: World): void {
  world.resource(Run).seconds += world.dt;
}

function openMenus(world: World): void {
  const finished = world.resource(Run).phase === 'finished';
  if (!finished && (world.input.justPressed('pause') || wasActivated(world, 'pause')))
    pushScene(world, 'pause');
  if (!world.events(Ended).length) return;
  if (finished) return void pushScene(world, 'result');
  // Time stands still until the player turns it back.
  world.timeScale = 0;
  offerRewind(world);
}

export const level: Scene<number> = {
  assets: (index) => [LEVELS[index].map, LEVELS[index].music],
  enter,
  systems: [
    steerHero,
    walkBeetles,
    openMenus,
    { run: runClock, when: isUnderWay },
    { run: holdToRewind('rewind', { speed: 1.5 }), when: isUnderWay },
    { run: meetThings, after: 'stepPhysics' },
    { run: showHero, after: meetThings },
    { run: leadCamera, after: meetThings },
    { run: showHud, stage: 'late', atStart: true },
  ],
};
