import { type Entity, LoopingSound, Transform, type World } from 'tandem-engine';
import { CameraRig } from 'tandem-engine/motion';
import { Emitter } from 'tandem-engine/particles';
import { type SpawnMapOptions, mapBounds, spawnMap } from 'tandem-engine/tiled';
import { LEVELS } from './assets';

/** A level's map, music and drifting motes, with the camera kept inside it. */
export function spawnScenery(world: World, level: number, options: SpawnMapOptions): Entity {
  const { map: file, music, motes } = LEVELS[level];
  const map = spawnMap(world, file, options);
  const { x, y, width, height, ...edges } = mapBounds(world, map);
  world.set(world.single(CameraRig), CameraRig, { ...edges, offsetX: 0, snap: true });
  world.spawn(LoopingSound({ sound: music, volume: 0.7 }));
  world.spawn(
    Transform({ x, y }),
    Emitter({
      width,
      height,
      rate: 30,
      lifetime: 5,
      prewarm: true,
      linger: false,
      speed: 6,
      gravityX: -2,
      round: false,
      sizes: [1],
      colors: [`${motes}00`, motes, motes, `${motes}00`],
    }),
  );
  return map;
}
