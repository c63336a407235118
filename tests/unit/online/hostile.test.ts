// Clients that send what the game's own page never would.
import { encode } from 'cborg';
import fc from 'fast-check';
import { Transform } from 'tandem-engine';
import { simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { toClient, toServer } from '../../../src/net/protocol';
import { Duel, Ship, duel, shipOf, verdicts } from '../../support/duel';

const [JOIN, ACTION, VALUE, COMMAND] = [0, 3, 4, 5];
const SEAT = 2;
const start = () => simulateMatch(duel({ players: { max: 3 } }));

function intrude({ host }) {
  const link = { heard: [], isClosed: false, backlog: 0 };
  link.send = (bytes) => link.heard.push(toClient.decode(bytes));
  link.close = () => (link.isClosed = true);
  const { onMessage } = host.attach(host.admit({ names: ['Eve'] }), link);
  return Object.assign(link, {
    say: onMessage,
    input: (events, tick = 0) => onMessage(encode([0, tick, events])),
    why: () => link.heard.find(([kind]) => kind === 'end')?.[1],
  });
}

const nested = (depth) => `{"extra":${'['.repeat(depth)}${']'.repeat(depth)}}`;
const times = (count, work) => Array.from({ length: count }, work);

const ATTACKS = {
  'a far tick': [(eve) => eve.input([], 1e6), 'a far tick'],
  NaN: [(eve) => eve.input([[VALUE, SEAT, 0, [NaN, 0]]]), 'not of a known shape'],
  'a value of another length': [(eve) => eve.input([[VALUE, SEAT, 0, [1]]]), 'not one of the game’s'],
  'an axis past its end': [(eve) => eve.input([[ACTION, SEAT, 0, 1e6]]), 'not of a known shape'],
  'an unknown action': [(eve) => eve.input([[ACTION, SEAT, 99, 1]]), 'no action number 99'],
  'a forged join': [(eve) => eve.input([[JOIN, SEAT, 'Admin']]), 'only the server may decide'],
  'a long command': [
    (eve) => eve.input([[COMMAND, SEAT, 0, `{"text":"${'a'.repeat(2000)}"}`]]),
    'command was not valid',
  ],
  'a deep command': [(eve) => eve.input([[COMMAND, SEAT, 0, nested(400)]]), 'command was not valid'],
  'a command with a wrong type': [
    (eve) => eve.input([[COMMAND, SEAT, 0, '{"text":5}']]),
    'command was not valid',
  ],
  'a large message': [(eve) => eve.say(new Uint8Array(20_000)), 'over 16384 bytes'],
  'deeply nested CBOR': [(eve) => eve.say(new Uint8Array(16_000).fill(0x81)), 'closed the connection'],
  'a flood of messages': [(eve) => times(2000, () => eve.input([])), 'sent too much'],
  'a flood of commands': [
    (eve) => times(400, () => eve.input([[COMMAND, SEAT, 0, '{}']])),
    'too many commands',
  ],
  'a flood of names': [
    (eve) => times(60, (_, i) => eve.say(toServer.encode(['players', [`${i}`]]))),
    'too often',
  ],
};

test('each attack ends its own connection, with the reason, and the match goes on', async () => {
  const match = await start();
  for (const [name, [attack, reason]] of Object.entries(ATTACKS)) {
    const eve = intrude(match);
    await match.step(2);
    expect(match.world.players, name).toHaveLength(3);
    attack(eve);
    expect([eve.isClosed, eve.why()], name).toEqual([true, expect.stringContaining(reason)]);
    await match.step(2);
  }
  expect(match.world.resource(Duel).said).toEqual([]);
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
});

test("input for another's seat is dropped, and the same for one's own is not", async () => {
  const match = await start();
  const eve = intrude(match);
  eve.input([0, SEAT].map((seat) => [ACTION, seat, 0, 100]));
  const { world } = await match.step(5);
  expect([0, SEAT].map((seat) => world.get(shipOf(world, seat), Transform).y > 0)).toEqual([false, true]);
});

test('the rules never hear of one who comes and goes between two ticks', async () => {
  const match = await start();
  intrude(match).say(toServer.encode(['leave']));
  expect((await match.step(2)).world.query(Ship)).toHaveLength(2);
  // The same, on a seat that was only just given up.
  const eve = intrude(match);
  await match.step(2);
  eve.say(toServer.encode(['leave']));
  intrude(match).say(toServer.encode(['leave']));
  expect((await match.step(2)).world.query(Ship)).toHaveLength(2);
});

test('a client that never reads is cut off, though it goes on talking', async () => {
  const match = await start();
  const eve = intrude(match);
  await match.step(10);
  expect(eve.isClosed).toBe(false);
  eve.backlog = 2_000_000;
  eve.input([]);
  await match.step(10);
  expect(eve.isClosed).toBe(true);
});

test('asking for snapshots gets one a second', async () => {
  const match = await start();
  const eve = intrude(match);
  for (let tick = 0; tick < 90; tick++) {
    eve.say(toServer.encode(['repair', 0]));
    await match.step();
  }
  expect(eve.heard.filter(([kind]) => kind === 'state')).toHaveLength(2);
});

test('no message, of any bytes or any shape, stops the match', async () => {
  const match = await start();
  const small = fc.nat(6);
  const field = fc.oneof(
    small,
    small,
    fc.double(),
    fc.json(),
    fc.array(fc.float(), { maxLength: 3 }),
    fc.jsonValue(),
  );
  const event = fc.tuple(small, fc.constant(SEAT), fc.nat(2), field);
  const shaped = fc.oneof(
    fc.tuple(fc.constant(0), fc.nat(200), fc.array(event, { maxLength: 2 })),
    fc.array(field, { maxLength: 4 }),
  );
  const damaged = fc.tuple(shaped, fc.nat(), fc.nat(255)).map(([message, at, byte]) => {
    const bytes = encode(message);
    return bytes.with(at % bytes.length, byte);
  });
  let [eve, accepted] = [intrude(match), 0];
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), shaped.map(encode), damaged), async (bytes) => {
      eve.say(bytes);
      if (eve.isClosed) return void (eve = intrude(match));
      accepted++;
      await match.step();
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
  );
  expect(accepted).toBeGreaterThan(10);
  expect(await verdicts(match)).toEqual(['in step', 'in step']);
});

test('a client that gets nonsense from its server ends with a message', async () => {
  for (const bytes of [
    new Uint8Array([0xff]),
    toClient.encode(['state', 5, [], 9, new Uint8Array(3)]),
    toClient.encode(['tick', 90, [[9]]]),
  ]) {
    const match = await start();
    [...match.host.seating.members][0].guest.link.send(bytes);
    await match.step(10);
    expect(match.clients.map(({ net }) => [net.status, !!net.problem])).toEqual([
      ['ended', true],
      ['playing', false],
    ]);
  }
});
