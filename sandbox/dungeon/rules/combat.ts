import { type Entity, Velocity, type World, math } from 'tandem-engine';
import { ChaseTarget } from 'tandem-engine/paths';
import { statsOf } from './foes';
import { between, canSee, nearest, towards } from './places';
import { spawnAt } from './spawn';
import { Bolt, Foe, Hero, Quest, kindOf, tell, thingsOf } from './state';

/** Seconds between two swings. */
export const SWING_TIME = 0.42;
/** Pixels from the hero's middle to a foe's edge, and radians to either side. */
const [REACH, ARC] = [19, 1.3];

/** The sword turns to the nearest foe by itself, since a thumb cannot both walk and aim. */
export function swing(world: World, hero: Entity): void {
  const inReach = (thing: Entity, radius: number): boolean =>
    between(world, hero, thing).distance < REACH + radius;
  const foes = world
    .query(Foe)
    .filter((foe) => inReach(foe, statsOf(world, foe).radius) && canSee(world, hero, foe));
  const urns = thingsOf(world, 'urn').filter((urn) => inReach(urn, 4));
  const target = nearest(world, hero, foes) ?? nearest(world, hero, urns);
  const aim = target ? between(world, hero, target).angle : world.get(hero, Hero).aim;
  world.set(hero, Hero, { aim, swing: SWING_TIME });
  tell(world, 'swing', hero);

  const inArc = (thing: Entity): boolean =>
    Math.abs(math.wrapAngle(between(world, hero, thing).angle - aim)) < ARC;
  for (const foe of foes.filter(inArc)) wound(world, foe, between(world, hero, foe).angle);
  for (const urn of urns.filter(inArc)) destroy(world, urn, 'smash', 0.35);
}

function wound(world: World, foe: Entity, angle: number): void {
  const quest = world.resource(Quest);
  const health = world.get(foe, Foe).health - (quest.bag.includes('blade') ? 3 : 2);
  world.set(foe, Foe, { health, stagger: 0.14 });
  world.set(foe, Velocity, towards(angle, statsOf(world, foe).recoil));
  if (health > 0) return tell(world, 'hit', foe);
  quest.slain++;
  if (kindOf(world, foe) !== 'king') return destroy(world, foe, 'slain', 0.15);

  quest.isKingSlain = true;
  spawnAt(world, 'ember', foe);
  tell(world, 'roar', foe);
  destroy(world, foe, 'slain', 0);
}

function destroy(world: World, thing: Entity, deed: 'smash' | 'slain', chanceOfHeart: number): void {
  tell(world, deed, thing);
  if (world.random.chance(chanceOfHeart)) spawnAt(world, 'heart', thing);
  world.despawn(thing);
}

export function hurtHeroes(world: World): void {
  for (const hero of world.query(Hero, ChaseTarget)) {
    const { health, safe } = world.get(hero, Hero);
    if (safe || !health) continue;
    const touches = (foe: Entity): boolean =>
      between(world, hero, foe).distance < statsOf(world, foe).radius + 6;
    const cause = nearest(world, hero, world.query(Bolt), 7) ?? world.query(Foe).find(touches);
    if (!cause) continue;
    world.set(hero, Hero, { health: health - 1, safe: 1.1, stagger: 0.14 });
    world.set(hero, Velocity, towards(between(world, cause, hero).angle, 150));
    tell(world, 'hurt', hero);
    if (world.has(cause, Bolt)) world.despawn(cause);
  }
}
