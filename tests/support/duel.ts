// A small game for online tests: each player steers a ship, and fires bullets that have a child and a timer.
import * as T from 'tandem-engine';

const { Transform, Velocity } = T;
export const Ship = T.component('DuelShip', { player: T.i32(), hits: T.i32(), taps: T.i32() });
export const Bullet = T.component('DuelBullet', { player: T.i32(), timer: T.i32() });
export const Duel = T.resource('DuelState', { winner: -1, round: 1, said: T.data([]) });
export const Aim = T.playerValue('aim', { x: 0, y: 0 });
export const Say = T.command('DuelSay', { text: '', extra: T.data(null) });
export const Rematch = T.command('DuelRematch');
export const Hit = T.event('DuelHit');
export const Won = T.event('DuelWon', { confirmed: true });
export const Fizzle = T.event('DuelFizzle');
/** What one viewer has met. */
export const Seen = T.resource('DuelSeen', { hits: 0, wins: T.data([]), ticks: 0 }, { side: 'local' });

export const shipOf = (world, index) =>
  world.query(Ship).find((ship) => world.get(ship, Ship).player === index);

function seat(world) {
  for (const { player } of world.events(T.PlayerLeft)) world.despawn(shipOf(world, player));
  for (const { player } of world.events(T.PlayerJoined)) {
    world.spawn(Ship({ player }), Transform({ x: player * 100 }), Velocity);
  }
}

function steer(world) {
  for (const player of world.players) {
    const ship = shipOf(world, player.index);
    world.set(ship, Velocity, { y: player.input.axis('move') * 300 });
    world.set(ship, Transform, { angle: player.get(Aim).x });
    if (player.input.justPressed('tap')) world.columns(Ship).taps[ship]++;
    if (!player.input.justPressed('fire')) continue;
    const { x, y } = world.get(ship, Transform);
    const bullet = world.spawn(Transform({ x, y }), Velocity({ x: player.index ? -600 : 600 }));
    world.add(
      bullet,
      Bullet({ player: player.index, timer: world.timers.after(1, Fizzle, world.ref(bullet)) }),
    );
    world.spawn(T.childOf(bullet), Transform);
  }
}

const strike = (hitsToWin) =>
  function strike(world) {
    for (const ref of world.events(Fizzle)) world.despawn(world.deref(ref));
    for (const bullet of world.query(Bullet)) {
      const { player, timer } = world.get(bullet, Bullet);
      const { x, y } = world.get(bullet, Transform);
      const isHit = (ship) => {
        const at = world.get(ship, Transform);
        return world.get(ship, Ship).player !== player && Math.abs(at.x - x) < 6 && Math.abs(at.y - y) < 20;
      };
      const ship = world.query(Ship).find(isHit);
      if (!ship) continue;
      world.despawn(bullet);
      world.timers.cancel(timer);
      world.emit(Hit, { y: world.get(ship, Transform).y });
      world.playSound('bang');
      if (++world.columns(Ship).hits[ship] !== hitsToWin) continue;
      world.resource(Duel).winner = player;
      world.emit(Won, player);
      world.send(Won, player);
      T.reportResult(world, { winner: player });
    }
  };

function talk(world) {
  const duel = world.resource(Duel);
  for (const { player, text } of world.events(Say)) duel.said.push(`${player}: ${text}`);
  if (!world.events(Rematch).length || duel.winner < 0) return;
  Object.assign(duel, { winner: -1, round: duel.round + 1 });
  for (const ship of world.query(Ship)) {
    world.set(ship, Ship, { hits: 0 });
    world.teleport(ship, { y: 0 });
  }
}

function watch(world) {
  const seen = world.resource(Seen);
  seen.ticks++;
  seen.hits += world.events(Hit).length;
  seen.wins.push(...world.events(Won));
}

const bang = { kind: 'sound', origin: 'nowhere', load: async () => ({ media: 1 }) };

export const duel = ({ hitsToWin = Infinity, players = {}, systems = [], local = {}, ...more } = {}) =>
  T.defineGame({
    capacity: 512,
    actions: {
      move: { negative: ['KeyS'], positive: ['KeyW'], gamepad: 'LeftY' },
      fire: ['Space'],
      tap: ['KeyT'],
    },
    assets: { bang },
    players: { min: 2, max: 2, values: [Aim], commands: [Say, Rematch], ...players },
    systems: [seat, steer, { run: strike(hitsToWin), stage: 'late' }, talk, ...systems],
    local: { systems: [watch], ...local },
    ...more,
  });

/** Steps until each client has compared a tick that is yet to come, and returns how those came out. */
export async function verdicts(match, clients = match.clients) {
  const { tick } = match.world;
  const before = clients.map(({ net }) => net.desyncs);
  await match.stepUntil(
    () => clients.every(({ net }, i) => net.checked?.tick > tick || net.desyncs > before[i]),
    900,
  );
  return clients.map(({ net }) =>
    !net.desyncs &&
    match.host.authority.checks.some(
      ({ tick, hash }) => tick === net.checked.tick && hash === net.checked.hash,
    )
      ? 'in step'
      : 'desynced',
  );
}
