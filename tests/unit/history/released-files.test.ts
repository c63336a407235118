import { readFileSync } from 'node:fs';
import { Collider, Velocity, collisions, contactsEnded, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import * as flat from '../../fixtures/formats/every-plugin/flat';

const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/formats/every-plugin/${name}`, import.meta.url));

/** A fix may move a body by a little, so places count to a tenth of a unit, and all else exactly. */
function expectView({ places, ...rest }, { places: expectedPlaces, ...expected }) {
  expect(rest).toEqual(expected);
  const near = Object.entries(expectedPlaces).map(([name, at]) => [
    name,
    at.map((x) => expect.closeTo(x, 1)),
  ]);
  expect(places).toEqual(Object.fromEntries(near));
}

describe.each(['flat', 'spatial'])('what version 0.1.0 wrote of the %s game', (name) => {
  let game;
  // Loaded anew, so that a name means this game's definition and not that of a test which ran in between.
  beforeAll(async () => {
    game = await import(`../../fixtures/formats/every-plugin/${name}.ts?again`);
  });
  const { views } = JSON.parse(fixture(`${name}-v1.json`));

  test.each([1, 2])('save %i opens whole, and plays on as it did then', async (number) => {
    const sim = await (await simulate(game.createGame())).load(fixture(`${name}-v1-${number}.save`));
    expect(sim.view).toEqual(views[number - 1]);
    for (const stretch of game.stretches.slice(number)) await stretch(sim);
    expectView(sim.view, views[2]);
    expect(sim.warnings).toEqual([]);
  });

  test.each(['v1', 'v1-from-save'])('the replay %s opens, and ends where it did', async (file) => {
    const sim = await simulate(game.createGame(), { replay: fixture(`${name}-${file}.replay`) });
    expectView((await sim.play({ verify: false })).view, views[2]);
  });
});

test('the values that version 0.1.0 stored come back', async () => {
  const { views, nextVisit } = JSON.parse(fixture('flat-v1.json'));
  const { settings, scores } = views[2];
  expect((await simulate(flat.createGame(), { params: nextVisit })).view).toMatchObject({ settings, scores });
});

test('an entity that was despawned just before a save of version 0.1.0 still counts as what it was', async () => {
  const ended = [];
  const systems = [(world) => ended.push(...contactsEnded(world, Velocity, Collider))];
  const sim = await simulate(defineGame({ capacity: 8, plugins: [collisions()], systems }));
  (await sim.load(fixture('../despawned-contact-v1.save'))).step(3);
  expect(ended).toEqual([{ entity: 2, other: 1 }]);
});
