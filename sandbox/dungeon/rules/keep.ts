// The rooms, and what each of LDtk's entities becomes.
import { Collider, Velocity, type World } from 'tandem-engine';
import { MapCollider, type ObjectSpawner, spawnMap } from 'tandem-engine/ldtk';
import { MapShadows } from 'tandem-engine/light';
import { PathGrid, PathObstacle } from 'tandem-engine/paths';
import { keep } from '../assets';
import { makeFoe } from './foes';
import { roomOf } from './places';
import {
  BAG_SIZE,
  Chest,
  Door,
  FOES,
  Hero,
  type Item,
  Keep,
  type Kind,
  Quest,
  StartingPoint,
  Thing,
} from './state';

const decoration =
  (kind: Kind): ObjectSpawner =>
  (world, entity) =>
    world.add(entity, Thing({ kind }));
const obstacle =
  (kind: Kind, size: { radius: number } | { width: number; height: number }): ObjectSpawner =>
  (world, entity) =>
    world.add(entity, Thing({ kind }), Collider(size), PathObstacle);

export const objects: Record<string, ObjectSpawner> = {
  Start: (world, entity) => world.add(entity, StartingPoint),
  Keeper: (world, entity) => world.add(entity, Thing({ kind: 'keeper' }), Velocity, Collider({ radius: 5 })),
  Torch: decoration('torch'),
  Banner: decoration('banner'),
  Bones: decoration('bones'),
  Brazier: obstacle('brazier', { radius: 5 }),
  Crystal: obstacle('crystal', { radius: 5 }),
  Pillar: obstacle('pillar', { radius: 6 }),
  Urn: obstacle('urn', { radius: 5 }),
  Tomb: obstacle('tomb', { width: 14, height: 10 }),
  Hearth: obstacle('hearth', { radius: 11 }),
  Chest(world, entity, object) {
    obstacle('chest', { radius: 6 })(world, entity, object);
    world.add(entity, Chest({ item: object.properties.item as Item }));
  },
  Door(world, entity, object) {
    obstacle('door', { width: 32, height: 16 })(world, entity, object);
    world.add(entity, Door({ key: (object.properties.item as Item) ?? 'none' }));
  },
  ...Object.fromEntries(
    FOES.map((kind): [string, ObjectSpawner] => [
      kind[0].toUpperCase() + kind.slice(1),
      (world, entity) => makeFoe(world, entity, kind),
    ]),
  ),
};

const layers = {
  Ground: [
    MapCollider({ classes: { floor: null, carpet: null } }),
    MapShadows({ except: ['floor', 'carpet', 'water'], depth: 20 }),
  ],
};

/** Puts everything back as it is in the file. */
export function resetKeep(world: World, phase: 'title' | 'playing'): void {
  for (const old of world.query(Keep)) world.despawn(old);
  // One grid over all the rooms lets foes follow from one into the next.
  const root = world.spawn(Keep, PathGrid);
  for (const level of world.assets.get(keep).levels)
    world.setParent(spawnMap(world, keep, { level, layers }), root);
  Object.assign(world.resource(Quest), {
    ...{ phase, cutscene: 0, focus: null, line: '', bag: Array(BAG_SIZE).fill(null), visited: [] },
    ...{ isKingAwake: false, isKingSlain: false, isHearthLit: false, slain: 0, seconds: 0, endedAt: 0 },
  });
  world.timeScale = 1;
}

export function exploreRooms(world: World): void {
  const { visited } = world.resource(Quest);
  for (const hero of world.query(Hero)) {
    const room = roomOf(world, hero);
    if (room && !visited.includes(room)) visited.push(room);
  }
}
