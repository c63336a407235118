import {
  Child,
  Lifetime,
  Transform,
  Velocity,
  childOf,
  component,
  data,
  defineGame,
  entity,
  event,
  not,
  onAdded,
  onRemoved,
  resource,
  tag,
  worldPose,
} from 'tandem-engine';

const Thing = component('Thing', { friend: entity(), name: '', bag: data({ refs: [], counts: new Map() }) });
const Marked = tag('Marked');
const Ledger = resource('Ledger', { leader: entity(), timers: data([]), added: 0, removed: 0 });
const Poke = event('Poke');

function isWithin(world, e, ancestor) {
  return e !== null && (e === ancestor || isWithin(world, world.parent(e), ancestor));
}

const MOVES = [
  (world, a) => world.despawn(a),
  (world, a, b) => world.setParent(a, isWithin(world, b, a) ? null : b),
  (world, a) => world.setParent(a, null),
  (world, a, b) => world.set(a, Thing, { friend: b, name: `n${world.tick}` }),
  (world, a, b) => world.get(a, Thing).bag.refs.push(world.ref(b)),
  (world, a) => world.get(a, Thing).bag.counts.set(world.random.int(0, 3), world.time),
  (world, a) => (world.has(a, Marked) ? world.remove(a, Marked) : world.add(a, Marked)),
  (world, a) => world.add(a, Lifetime({ seconds: world.random.range(0, 0.2) })),
  (world, a) => (world.resource(Ledger).leader = a),
  (world, a) => world.emit(Poke, { ref: world.ref(a) }),
  (world, a) => world.timers.after(world.random.range(0, 0.3), Poke, { ref: world.ref(a) }),
  (world) => world.resource(Ledger).timers.push(world.timers.every(0.05, Poke, { ref: null })),
  (world) => world.timers.cancel(world.resource(Ledger).timers.shift()),
  (world) => (world.timeScale = world.random.pick([0, 0.3, 1, 2])),
];

function meddle(world) {
  const { random } = world;
  for (let i = random.int(0, 3); i > 0 && world.entityCount < 40; i--) {
    const parents = random.chance(0.4) ? random.shuffle(world.query(Thing)).slice(0, 1) : [];
    world.spawn(
      Thing,
      Velocity({ x: random.next(), spin: world.input.axis('turn') }),
      ...parents.map(childOf),
    );
  }
  for (let i = 0; i < 6 && world.entityCount; i++) {
    const things = world.query(Thing);
    random.pick(MOVES)(world, random.pick(things), random.pick(things));
  }
}

/**
 * A game that touches every kind of state. Each tick it adds what a system can see to `trace`, so that
 * a test need not trust the hash.
 */
export function busyGame(trace, capacity) {
  function observe(world) {
    const things = world.query(Thing).map((e) => {
      const { bag, ...thing } = world.get(e, Thing);
      const refs = bag.refs.map((ref) => world.deref(ref));
      return [
        world.ref(e),
        thing,
        refs,
        [...bag.counts],
        world.children(e),
        worldPose(world, e),
        world.get(e, Transform),
      ];
    });
    const input = [world.input.justPressed('turn'), world.input.isDown('turn'), world.input.pointer];
    const rest = [world.time, world.events(Poke), world.resource(Ledger), world.query(Marked, not(Child))];
    trace.push(JSON.stringify([things, input, rest]));
  }
  return defineGame({
    capacity,
    actions: { turn: { negative: ['KeyA'], positive: ['MouseLeft'] } },
    hooks: [
      onAdded(Marked, (world) => world.resource(Ledger).added++),
      onRemoved(Marked, (world) => world.resource(Ledger).removed++),
    ],
    systems: [observe, meddle],
  });
}
