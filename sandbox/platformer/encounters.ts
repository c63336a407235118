import { type Entity, Transform, type World } from 'tandem-engine';
import {
  CameraRig,
  animate,
  parallel,
  shake,
  thenDespawn,
  thenEmit,
  tweenBy,
  tweenTo,
  wait,
} from 'tandem-engine/motion';
import { BodyShape, Character, RigidBody, bodyContactsStarted } from 'tandem-engine/physics';
import { SheetSprite, playClip } from 'tandem-engine/sheets';
import { recordScore } from 'tandem-engine/storage';
import { MapSolid } from 'tandem-engine/tiled';
import { LEVELS, assets } from './assets';
import { spray } from './effects';
import { JUMP_SPEED, launch } from './hero';
import { Coin, Crate, Ended, Enemy, Flag, Hero, Mushroom, Run } from './state';

const MUSHROOM_SPEED = 455;
/** How far above an enemy's middle the hero's must be to stomp it. */
const STOMP_HEIGHT = 6;

const groundClass = (world: World, entity: Entity): string =>
  world.has(entity, MapSolid) ? world.get(entity, MapSolid).class : '';

export function meetThings(world: World): void {
  for (const { entity: hero, other } of bodyContactsStarted(world, Hero)) {
    if (!['ready', 'running'].includes(world.resource(Run).phase)) break;
    const ground = groundClass(world, other);
    if (world.has(other, Coin)) collect(world, other);
    else if (world.has(other, Mushroom)) bounce(world, hero, other);
    else if (world.has(other, Flag)) finish(world, hero, other);
    else if (world.has(other, Enemy)) fight(world, hero, other);
    else if (ground === 'spikes' || ground === 'water') hurt(world, hero, ground === 'water');
  }
  for (const { entity: crate, other } of bodyContactsStarted(world, Crate, MapSolid)) {
    if (groundClass(world, other) !== 'water') continue;
    spray(world, 'splash', crate, -6);
    world.remove(crate, Crate, RigidBody, BodyShape);
    animate(world, crate, [tweenBy(Transform, { y: -24 }, { seconds: 0.6, ease: 'quadOut' }), thenDespawn()]);
  }
}

function collect(world: World, coin: Entity): void {
  world.resource(Run).coins++;
  world.playSound(assets.coin);
  spray(world, 'sparkle', coin);
  world.remove(coin, Coin, BodyShape);
  const away = { seconds: 0.25, ease: 'quadOut' } as const;
  animate(world, coin, [
    parallel(tweenBy(Transform, { y: 16 }, away), tweenTo(Transform, { scaleX: 0 }, away)),
    thenDespawn(),
  ]);
}

function bounce(world: World, hero: Entity, mushroom: Entity): void {
  launch(world, hero, MUSHROOM_SPEED, true);
  playClip(world, mushroom, 'mushroom');
  world.playSound(assets.spring);
}

function fight(world: World, hero: Entity, enemy: Entity): void {
  if (world.get(hero, Transform).y - world.get(enemy, Transform).y < STOMP_HEIGHT)
    return hurt(world, hero, false);
  launch(world, hero, JUMP_SPEED);
  spray(world, 'pop', enemy);
  shake(world, world.single(CameraRig), { distance: 2, seconds: 0.2 });
  world.playSound(assets.stomp);
  world.despawn(enemy);
}

function hurt(world: World, hero: Entity, sinks: boolean): void {
  const sprite = world.get(hero, Hero).sprite!;
  const camera = world.single(CameraRig);
  world.resource(Run).phase = 'hurt';
  world.playSound(assets.hurt);
  world.remove(hero, Character, BodyShape);
  world.set(sprite, SheetSprite, { clip: 'hurt' });
  world.set(camera, CameraRig, { target: null });
  shake(world, camera, { distance: 4, seconds: 0.3 });
  spray(world, sinks ? 'splash' : 'fur', hero, sinks ? -6 : 0);
  const reel = { seconds: 0.3, ease: 'quadOut' } as const;
  animate(world, sprite, tweenTo(SheetSprite, { flash: 0 }, { ...reel, from: { flash: 1 } }));
  animate(world, hero, [tweenBy(Transform, { y: sinks ? -5 : 18 }, reel), thenEmit(Ended)]);
}

function finish(world: World, hero: Entity, flag: Entity): void {
  const run = world.resource(Run);
  run.phase = 'finished';
  run.isRecord = recordScore(world, LEVELS[run.level].name, run.seconds, { best: 'lowest', size: 1 }) === 1;
  world.playSound(assets.win);
  spray(world, 'confetti', flag, 20);
  animate(world, hero, [wait(1.3), thenEmit(Ended)]);
}
