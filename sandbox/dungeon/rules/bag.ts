// What the party finds, carries and uses.
import { type Entity, type World, contactsStarted } from 'tandem-engine';
import { nearest } from './places';
import {
  BAG_SIZE,
  Chest,
  Door,
  Hero,
  type Item,
  MoveItem,
  Quest,
  UseItem,
  standingHeroes,
  tell,
  thingsOf,
} from './state';

export const fullHealth = (world: World): number => (world.resource(Quest).bag.includes('charm') ? 6 : 5);

function heal(world: World, hero: Entity, hearts: number): boolean {
  const { health } = world.get(hero, Hero);
  if (!health || health >= fullHealth(world)) return false;
  world.set(hero, Hero, { health: Math.min(health + hearts, fullHealth(world)) });
  tell(world, 'heal', hero);
  return true;
}

/** The keep holds no more things than the bag has slots. */
export function give(world: World, item: Item, from: Entity): void {
  const { bag } = world.resource(Quest);
  bag[bag.indexOf(null)] = item;
  tell(world, 'found', from, item);
  if (item === 'charm') for (const hero of world.query(Hero)) heal(world, hero, 1);
}

export function drink(world: World, hero: Entity, slot = world.resource(Quest).bag.indexOf('potion')): void {
  const { bag } = world.resource(Quest);
  if (bag[slot] === 'potion' && heal(world, hero, 3)) bag[slot] = null;
}

export function useBag(world: World): void {
  const { bag } = world.resource(Quest);
  for (const { player, slot } of world.events(UseItem)) {
    const hero = world.query(Hero).find((one) => world.get(one, Hero).player === player);
    if (hero) drink(world, hero, slot);
  }
  for (const { from, to } of world.events(MoveItem))
    if ([from, to].every((slot) => slot >= 0 && slot < BAG_SIZE)) [bag[from], bag[to]] = [bag[to], bag[from]];
}

/** Chests, doors and hearts need only a touch. */
export function touchThings(world: World): void {
  const { bag } = world.resource(Quest);
  const heroes = standingHeroes(world);
  for (const chest of world.query(Chest)) {
    const { item, isOpen } = world.get(chest, Chest);
    if (isOpen || !nearest(world, chest, heroes, 17)) continue;
    world.set(chest, Chest, { isOpen: true });
    give(world, item, chest);
  }
  for (const heart of thingsOf(world, 'heart')) {
    const hero = nearest(world, heart, heroes, 11);
    if (hero && heal(world, hero, 1)) world.despawn(heart);
  }
  for (const { other: door } of contactsStarted(world, Hero, Door)) {
    const { key } = world.get(door, Door);
    if (key === 'none') continue;
    tell(world, bag.includes(key) ? 'open' : 'locked', door, key);
    if (!bag.includes(key)) continue;
    bag[bag.indexOf(key)] = null;
    world.despawn(door);
  }
}
