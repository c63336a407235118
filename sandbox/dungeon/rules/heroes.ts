import { Collider, type Entity, Velocity, type World, math, reportResult } from 'tandem-engine';
import { ChaseTarget } from 'tandem-engine/paths';
import type { Rules } from '../actions';
import { drink, fullHealth } from './bag';
import { swing } from './combat';
import { nearest, towards } from './places';
import { spawnAt } from './spawn';
import { Hero, Quest, StartingPoint, isInPlay, standingHeroes, tell, thingsOf } from './state';
import { talkToKeeper } from './story';

/** Pixels a second. */
const [WALK_SPEED, DASH_SPEED] = [78, 230];
/** Seconds until the next dash, and for how many of those the hero is still flying. */
const [DASH_REST, DASH_TIME] = [0.8, 0.17];
export const TENDING_TIME = 1.5;
export const TALKING_DISTANCE = 24;

/** Gives each player a hero. One who comes late appears beside the other. */
export function seatHeroes(world: World): void {
  if (world.resource(Quest).phase !== 'playing') return;
  const playerOf = (hero: Entity): number => world.get(hero, Hero).player;
  for (const hero of world.query(Hero))
    if (!world.players.some(({ index }) => index === playerOf(hero))) world.despawn(hero);
  for (const { index } of world.players) {
    const heroes = world.query(Hero);
    if (heroes.some((hero) => playerOf(hero) === index)) continue;
    const hero =
      heroes.length && world.resource(Quest).seconds
        ? spawnAt(world, 'hero', heroes[0])
        : spawnAt(world, 'hero', world.single(StartingPoint), { x: index * 16, y: 0 });
    // Heroes pass through each other, so that neither can block a door.
    const body = Collider({ radius: 5, response: 'push', layer: 'hero', hits: 'default' });
    world.add(hero, Hero({ player: index, health: fullHealth(world) }), Velocity, body);
  }
}

export function steerHeroes(world: Rules): void {
  if (!world.dt) return;
  const timers = world.columns(Hero);
  for (const hero of world.query(Hero)) {
    for (const timer of [timers.swing, timers.dash, timers.stagger, timers.safe])
      timer[hero] = Math.max(timer[hero] - world.dt, 0);
    const { player, health, dash, stagger } = world.get(hero, Hero);
    const { input, away } = world.players.find(({ index }) => index === player) ?? {};
    // Foes leave alone a hero whose player has lost the connection.
    if (health && !away) world.add(hero, ChaseTarget);
    else world.remove(hero, ChaseTarget);
    if (!input || !health || !isInPlay(world)) {
      world.set(hero, Velocity, { x: 0, y: 0 });
      continue;
    }
    if (stagger || dash > DASH_REST - DASH_TIME) continue;

    const [x, y] = [input.axis('moveX') + input.axis('spareX'), input.axis('moveY') + input.axis('spareY')];
    if (x || y) timers.aim[hero] = math.atan2(y, x);
    const dashes = input.justPressed('dash') && !dash;
    const speed = dashes ? DASH_SPEED : Math.min(math.hypot(x, y), 1) * WALK_SPEED;
    world.set(hero, Velocity, towards(timers.aim[hero], speed));
    if (dashes) {
      world.set(hero, Hero, { dash: DASH_REST, safe: Math.max(timers.safe[hero], DASH_TIME + 0.1) });
      tell(world, 'dash', hero);
    }

    if (input.justPressed('drink')) drink(world, hero);
    const presses = input.justPressed('attack');
    if (presses && nearest(world, hero, thingsOf(world, 'keeper'), TALKING_DISTANCE)) talkToKeeper(world);
    else if ((presses || input.isDown('attack')) && !timers.swing[hero]) swing(world, hero);
  }
}

/** A fallen hero gets up if the other stands by them. With nobody standing, the quest is lost. */
export function tendFallen(world: World): void {
  const standing = standingHeroes(world);
  for (const hero of world.query(Hero)) {
    if (standing.includes(hero)) continue;
    const tended = nearest(world, hero, standing, 20) ? world.get(hero, Hero).tended + world.dt : 0;
    world.set(hero, Hero, tended < TENDING_TIME ? { tended } : { tended: 0, health: 2, safe: 2 });
    if (tended >= TENDING_TIME) tell(world, 'heal', hero);
  }
  if (standing.length || !world.query(Hero).length) return;
  Object.assign(world.resource(Quest), { phase: 'lost', endedAt: world.tick });
  reportResult(world, { won: false });
}
