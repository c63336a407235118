import { Transform, collisions, event, resource } from 'tandem-engine';
import { animate, motion, thenEmit, thenSet, waitFor } from 'tandem-engine/motion';
import { Arrived, Chase, ChaseTarget, WalkTo, pathCellAt, paths } from 'tandem-engine/paths';
import { simulateMatch } from 'tandem-engine/testing';
import { MapCollider, getTile, setTile, spawnMap, tilemaps } from 'tandem-engine/tiled';
import { expect, test } from 'vitest';
import { duel, verdicts } from '../../support/duel';
import { mapJson, tileLayer } from '../../support/tiled-maps';
import { levelOf, middle } from './support';

const Heard = event('PathsHeard');
const Seen = resource('PathsSeen', { shut: 0, open: 0, wrong: 0, arrivals: 0 }, { side: 'local' });

function setup(world) {
  spawnMap(world, 'level', { layers: { Ground: [MapCollider] } });
  const walk = (column) => [thenSet(WalkTo, { ...middle(column, 0), speed: 200 }), waitFor(Arrived)];
  animate(world, world.spawn(Transform(middle(0, 0)), ChaseTarget), [walk(4), walk(0)], { loop: true });
  world.spawn(Transform(middle(4, 2)), Chase);
}

function workDoor(world) {
  const ground = world.single(MapCollider);
  if (world.players.some(({ input }) => input.justPressed('tap')))
    setTile(world, ground, 2, 0, getTile(world, ground, 2, 0) ? null : 1);
}

function watch(world) {
  const [seen, ground] = [world.resource(Seen), world.single(MapCollider)];
  const isShut = !!getTile(world, ground, 2, 0);
  seen[isShut ? 'shut' : 'open']++;
  seen.wrong += Number(isShut !== (pathCellAt(world, ground, middle(2, 0)).cost === Infinity));
  seen.arrivals += world.events(Heard).length;
}

test('paths and waits stay in step online, and the local part sees the edits and the events', async () => {
  const game = duel({
    plugins: [tilemaps(), collisions(), paths(), motion()],
    assets: { level: levelOf(mapJson([tileLayer(['.....', '..1..', '.....'])])) },
    setup,
    systems: [workDoor],
    local: {
      setup(world) {
        animate(world, null, [waitFor(Arrived), thenEmit(Heard)], { loop: true });
        world.spawn(Transform(middle(0, 2)), Chase({ speed: 150 }));
      },
      systems: [watch],
    },
  });
  const match = await simulateMatch(game, { roundTrip: 150 });
  for (let i = 0; i < 6; i++) {
    match.clients[i % 2].press('KeyT');
    await match.step(13);
  }
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
  for (const { net, local } of match.clients) {
    const { shut, open, wrong, arrivals } = local.resource(Seen);
    expect(local.get(local.query(Chase).at(-1), Transform).y).toBeGreaterThan(-32);
    expect([net.rollbacks > 0, shut > 0, open > 0, arrivals > 1, wrong]).toEqual([true, true, true, true, 0]);
  }
});
