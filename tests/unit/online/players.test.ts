import {
  Loaded,
  PlayerBindings,
  PlayerJoined,
  PlayerLeft,
  childOf,
  command,
  data,
  defineGame,
  entity,
  f32,
  i32,
  oneOf,
  playerValue,
  resource,
} from 'tandem-engine';
import { Draggable, Dragged, Dropped } from 'tandem-engine/pointing';
import { nextVisit, storage } from 'tandem-engine/storage';
import { simulate } from 'tandem-engine/testing';
import {
  Anchor,
  Box,
  Button,
  Focused,
  ForPlayer,
  Menu,
  Rebind,
  ItemSlot,
  TouchButton,
  ui,
  widget,
} from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';

const Aim = playerValue('aim', { x: 0, y: 1 });
const Buy = command('Buy', {
  item: oneOf(['sword', 'bow']),
  count: i32(1),
  price: f32(),
  at: entity(),
  note: data(null),
});
const Heard = resource('PlayersHeard', { log: data([]) });

const actions = {
  move: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
  jump: ['Space', 'PadA', 'MouseLeft'],
};

function listen(world) {
  const { log } = world.resource(Heard);
  for (const { player, name } of world.events(PlayerJoined)) log.push(`${name} joins as ${player}`);
  for (const { name } of world.events(PlayerLeft)) log.push(`${name} leaves`);
  for (const { player, item, count } of world.events(Buy)) log.push(`${player} buys ${count} ${item}`);
  for (const { index, input } of world.players) if (input.justPressed('jump')) log.push(`${index} jumps`);
}

const play = (local = {}, options = {}) =>
  simulate(
    defineGame({ actions, players: { max: 3, values: [Aim], commands: [Buy] }, systems: [listen], local }),
    options,
  );
const heard = (sim) => sim.world.resource(Heard).log.splice(0);
const moves = (sim) => sim.world.players.map(({ input }) => input.axis('move'));
const PADS = [0, 1].map((pad) => ({ pad, keyboard: false, pointer: false }));

test('one player has every device, and the rules get a press in the very next tick', async () => {
  const sim = await play();
  expect(heard(sim.step())).toEqual(['Player 1 joins as 0']);
  for (const control of ['Space', 'PadA', 'MouseLeft'])
    expect(heard(sim.press(control).step(3))).toEqual(['0 jumps']);
  expect(moves(sim.hold('KeyA').step())).toEqual([-1]);
});

test('letting go and pressing again between two ticks is a new press', async () => {
  const sim = await play();
  heard(sim.hold('Space').step());
  expect(heard(sim.release('Space').hold('Space').step(2))).toEqual(['0 jumps']);
  expect(sim.world.players[0].input.isDown('jump')).toBe(true);
});

test('two halves of a keyboard and a gamepad are three players', async () => {
  const arrows = { move: { negative: ['ArrowLeft'], positive: ['ArrowRight'] }, jump: ['Enter'] };
  const sim = await play({
    players: [{ pad: false }, { pad: false, pointer: false, actions: arrows }, PADS[1]],
  });
  sim.hold('KeyA', 'ArrowRight').gamepad('LeftX', 0.6, 1).gamepad('LeftX', -1, 0).step();
  expect(moves(sim)).toEqual([-1, 1, 0.5]);
  heard(sim);
  expect(heard(sim.press('Enter').step())).toEqual(['1 jumps']);
  expect(heard(sim.click({ x: 0, y: 0 }).step())).toEqual(['0 jumps']);
});

test('a bot is a player without devices', async () => {
  const think = (world) => world.localPlayers[1].input.drive('move', -0.25);
  const bot = { name: 'Robot', keyboard: false, pointer: false, pad: false };
  const sim = await play({ players: [{}, bot], systems: [{ run: think, stage: 'input' }] });
  expect(moves(sim.hold('KeyD').step())).toEqual([1, -0.25]);
  expect(sim.world.players[1].name).toBe('Robot');
});

test('players come and go, and the press that brings one in does nothing else', async () => {
  const sim = await play({ players: [] });
  sim.gamepad('PadA', 1, 1).step();
  const player = sim.local.addPlayer({ ...PADS[1], name: ' A\u202eda\n' });
  expect(heard(sim.step(2))).toEqual(['Ada joins as 0']);
  sim.local.removePlayer(player);
  expect(heard(sim.step())).toEqual(['Ada leaves']);
  for (let i = 0; i < 3; i++) sim.local.addPlayer();
  expect(() => sim.local.addPlayer()).toThrow('Raise `players.max`');
});

test('a value holds until it is set again, and a command is heard once', async () => {
  const sim = await play();
  heard(sim.step());
  const [me] = sim.local.localPlayers;
  expect(me.player.get(Aim)).toEqual({ x: 0, y: 1 });
  me.set(Aim, { x: 0.1, y: -3 });
  me.send(Buy, { item: 'bow' });
  expect(heard(sim.step(5))).toEqual(['0 buys 1 bow']);
  expect(sim.world.players[0].get(Aim)).toEqual({ x: Math.fround(0.1), y: -3 });
});

test.each([
  [(me) => me.set(Aim, { x: NaN, y: 0 }), 'The x of the value aim is NaN'],
  [(me) => me.set(playerValue('other', { x: 0 }), { x: 0 }), 'no entry of `players.values` named "other"'],
  [(me) => me.send(command('Sell')), 'no entry of `players.commands` named "Sell"'],
  [(me) => me.send(Buy, { item: 'axe' }), 'Buy.item: There is no value named "axe"'],
  [(me) => me.send(Buy, { cost: 1 }), 'no Buy field named "cost"'],
  [(me) => me.send(Buy, { price: 1e300 }), 'Buy.price: It is too large'],
  [(me) => me.send(Buy, { note: new Map() }), 'which JSON cannot hold'],
  [(me) => me.send(Buy, { note: [Infinity] }), 'which JSON cannot hold'],
  [(me) => me.send(Buy, { note: 'x'.repeat(2000) }), 'over 1024 characters'],
  [(me) => me.send(Buy, { note: [[[[[[[[[]]]]]]]]] }), 'nests at most 8 deep'],
  [(me) => Array.from({ length: 61 }, () => me.send(Buy)), 'over 30 commands a second'],
])('what a server would refuse is an error offline too: %#', async (act, message) => {
  const sim = await play();
  expect(() => act(sim.local.localPlayers[0])).toThrow(message);
});

test('after a load or a seek the rules learn who is here, and what they hold', async () => {
  const two = await play({ players: PADS });
  const save = await two.gamepad('LeftX', 1, 0).step(5).save();
  const one = await (await play()).load(save);
  heard(one);
  expect(heard(one.step(2))).toEqual(['Player 2 leaves']);
  expect(moves(one)).toEqual([0]);
  await two.gamepad('LeftX', -1, 0).step(5).seek(3);
  expect(moves(two)).toEqual([1, 0]);
  expect(moves(two.step())).toEqual([-1, 0]);
});

test.each(['input', 'update', 'late'])(
  'a local system in the stage %s hears of a load in time to seat a saved player',
  async (stage) => {
    const save = await (await play({ players: PADS })).gamepad('LeftX', 1, 1).step(5).save();
    const run = (world) =>
      world.events(Loaded).length && world.players.length === 2 && world.addPlayer(PADS[1]);
    const sim = await (await play({ players: [PADS[0]], systems: [{ run, stage }] })).load(save);
    // What the second held when it was saved has been let go.
    expect(moves(sim.step())).toEqual([0, 0]);
    expect(moves(sim.step().gamepad('LeftX', -1, 1).step(2))).toEqual([0, -1]);
    const again = await simulate(sim.simulation.game.game, { replay: await sim.saveReplay() });
    expect((await again.play()).hash()).toBe(sim.hash());
    expect(heard(sim)).not.toContain('Player 2 leaves');
  },
);

test('two at this machine keep their seats and devices through a load of a game for one', async () => {
  const save = await (await play()).step(5).save();
  const sim = (await play({ players: PADS })).gamepad('LeftX', -1, 1).step(9);
  const seated = sim.local.localPlayers;
  heard(await sim.load(save));
  expect(moves(sim.gamepad('LeftX', 1, 0).step(2))).toEqual([1, -1]);
  expect(heard(sim)).toEqual(['Player 2 joins as 1']);
  seated.forEach((player, i) => expect(sim.local.localPlayers[i]).toBe(player));
});

describe('each player’s own UI', () => {
  const menuFor = (world, index, ...widgets) => {
    const menu = childOf(world.spawn(Menu({ modal: false }), ForPlayer({ index })));
    for (const part of widgets) world.spawn(menu, part);
  };

  test('a menu takes its own player’s stick, and leaves the other’s to the game', async () => {
    const setup = (world) => menuFor(world, 0, Button({ id: 'a' }), Button({ id: 'b' }));
    const sim = await play({ plugins: [ui()], players: PADS, setup });
    heard(sim.step());
    sim.gamepad('LeftY', -1, 1).gamepad('LeftX', 1, 1).gamepad('PadA', 1, 1).step();
    expect(sim.local.query(Focused)).toEqual([widget(sim.local, 'a')]);
    expect([moves(sim), heard(sim)]).toEqual([[0, 1], ['1 jumps']]);
    sim.gamepad('LeftY', -1, 0).gamepad('PadA', 1, 0).step();
    expect(sim.local.query(Focused)).toEqual([widget(sim.local, 'b')]);
    expect(heard(sim)).toEqual([]);
  });

  test('each carries an item in their own menu, and cancels only their own', async () => {
    const setup = (world) => {
      for (const index of [0, 1]) {
        menuFor(world, index, ItemSlot({ id: `from ${index}` }), ItemSlot({ id: `to ${index}` }));
        world.spawn(childOf(widget(world, `from ${index}`)), Box({ width: 20, height: 20 }), Draggable);
      }
    };
    const drops = [];
    const systems = [(world) => drops.push(...world.events(Dropped).map(({ zone }) => zone))];
    const sim = await play({ plugins: [ui()], players: PADS, setup, systems });
    const tap = (control, ...pads) => {
      for (const value of [1, 0]) pads.reduce((_, pad) => sim.gamepad(control, value, pad), sim).step();
    };
    tap('PadA', 0, 1);
    tap('PadDown', 0, 1);
    expect(sim.local.query(Dragged).length).toBe(2);
    tap('PadB', 0);
    tap('PadA', 1);
    expect(drops).toEqual([null, widget(sim.local, 'to 1')]);
  });

  test('a menu for everyone keeps its press from all players', async () => {
    const setup = (world) => world.spawn(childOf(world.spawn(Menu)), Button);
    const sim = await play({ plugins: [ui()], players: PADS, setup });
    heard(sim.step());
    expect(heard(sim.gamepad('PadA', 1, 1).step())).toEqual([]);
  });

  test('a Rebind changes one player’s binding, hears only their pad, and is stored', async () => {
    const local = {
      plugins: [ui(), storage({ keep: [PlayerBindings] })],
      players: PADS,
      setup: (world) => menuFor(world, 1, Rebind({ action: 'jump', device: 'gamepad' })),
    };
    const sim = await play(local);
    const tap = (control, pad) => sim.gamepad(control, 1, pad).gamepad(control, 0, pad).step();
    sim.step();
    for (const [control, pad] of [
      ['PadA', 1],
      ['PadY', 0],
      ['PadX', 1],
    ])
      tap(control, pad);
    const jumps = ({ local }) => local.localPlayers.map(({ input }) => input.binding('jump').positive);
    expect(jumps(sim)).toEqual([actions.jump, ['PadX', 'Space', 'MouseLeft']]);
    heard(sim);
    expect([heard(tap('PadX', 0)), heard(tap('PadX', 1))]).toEqual([[], ['1 jumps']]);
    expect(jumps(await play(local, { params: nextVisit(sim.local) }))).toEqual(jumps(sim));
  });

  test('the key that a player’s Rebind takes does not work the menu for everyone that it is in', async () => {
    const setup = (world) => {
      const menu = childOf(world.spawn(Menu));
      world.spawn(menu, Rebind({ id: 'jump', action: 'jump' }), ForPlayer({ index: 0 }));
      world.spawn(menu, Button({ id: 'back' }));
    };
    const sim = await play({ plugins: [ui()], setup });
    sim.step().press('Enter').step().press('ArrowDown').step();
    expect(sim.local.localPlayers[0].input.binding('jump').positive[0]).toBe('ArrowDown');
    expect(sim.local.query(Focused)).toEqual([widget(sim.local, 'jump')]);
  });

  test('a touch button is for its player, or else for the first who has the pointer', async () => {
    const button = TouchButton({ action: 'jump', show: 'always' });
    const setup = (world) => {
      world.spawn(button, Anchor({ at: 'left' }), ForPlayer({ index: 2 }));
      world.spawn(button, Anchor({ at: 'right' }));
    };
    const sim = await play({ plugins: [ui()], players: [PADS[0], {}, PADS[1]], setup });
    heard(sim.step());
    const [left, right] = sim.local.query(TouchButton);
    expect(heard(sim.touch(left).step(2))).toEqual(['2 jumps']);
    expect(heard(sim.touch(right, 1).step(2))).toEqual(['1 jumps']);
  });
});
