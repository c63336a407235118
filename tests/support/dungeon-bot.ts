import { worldPose } from 'tandem-engine';
import { findPath } from 'tandem-engine/paths';
import { between, canSee, nearest } from '../../sandbox/dungeon/rules/places';
import { Chest, Door, Foe, Hero, Keep, Quest, thingsOf } from '../../sandbox/dungeon/rules/state';
import { ownHeroes } from '../../sandbox/dungeon/viewer';

/** The next thing that the quest needs: a fallen friend, a chest, a door whose key is in the bag, the king, the ember. */
function goalsOf(world) {
  const { bag } = world.resource(Quest);
  return [
    world.query(Hero).filter((hero) => !world.get(hero, Hero).health),
    world.query(Chest).filter((chest) => !world.get(chest, Chest).isOpen),
    world.query(Door).filter((door) => bag.includes(world.get(door, Door).key)),
    [...thingsOf(world, 'king'), ...thingsOf(world, 'ember')],
  ];
}

function wayFor(world, hero) {
  for (const goals of goalsOf(world)) {
    const ways = goals.flatMap((goal) => {
      const to = worldPose(world, goal);
      const path = findPath(world, world.single(Keep), worldPose(world, hero), to, {
        radius: 5,
        closest: true,
      });
      const end = path?.points.at(-1);
      return end && Math.hypot(end.x - to.x, end.y - to.y) < 24
        ? { ...path, points: [...path.points, to] }
        : [];
    });
    if (ways.length) return ways.sort((a, b) => a.length - b.length)[0].points;
  }
  return [];
}

/** Decides what the players at one machine do for the next few ticks, by their controls alone. */
export function playDungeon(machine, { fights = true } = {}) {
  const { local, world, view } = machine;
  if (view.page === 'talk' && view.line) machine.press('Enter');
  for (const hero of ownHeroes(local)) {
    const { player, health } = world.get(hero, Hero);
    const { input } = local.localPlayers.find((seat) => seat.player.index === player);
    const here = worldPose(world, hero);
    const near = nearest(world, hero, world.query(Foe), 40);
    const foe = fights && near && canSee(world, hero, near) ? near : null;
    let angle;
    if (foe && between(world, hero, foe).distance < 19) angle = between(world, foe, hero).angle;
    else if (!foe || between(world, hero, foe).distance > 24) {
      const next = wayFor(world, hero).find(({ x, y }) => Math.hypot(x - here.x, y - here.y) > 4);
      angle = next && Math.atan2(next.y - here.y, next.x - here.x);
    }
    input.drive('moveX', angle === undefined ? 0 : Math.cos(angle));
    input.drive('moveY', angle === undefined ? 0 : Math.sin(angle));
    input.drive('attack', foe ? 1 : 0);
    input.drive('drink', fights && health <= 2 && !input.isDown('drink') ? 1 : 0);
  }
}
