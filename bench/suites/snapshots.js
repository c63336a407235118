import { execFileSync } from 'node:child_process';
import { data, defineGame, resource } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { inProject } from '../../scripts/site-config.js';
import { perCall } from '../timing.js';
import { WORLDS } from '../worlds.js';

/** New objects set off garbage collections, whose cost depends on what else a process has loaded or left behind. */
const inOwnProcess = (script, ...args) =>
  JSON.parse(execFileSync(process.execPath, [inProject(`bench/${script}.js`), ...args]));

/** A restore leaves some of its work to the next tick, so a round includes one, whose usual cost is taken off again. */
function rollback() {
  return Object.keys(WORLDS).map((name) => {
    const [round, tick] = inOwnProcess('world-snapshots', name);
    const row = { unit: 'ms', ours: round - tick, peer: tick, peerName: 'a tick', limit: 2 };
    return { name: `Snapshot and restore: ${name}`, ...row };
  });
}

function plain() {
  const [round, outAndBack, hash, copy, reusing, copyReusing] = inOwnProcess('plain-snapshots');
  const name = (what) => `${what}: 20,000 plain entities`;
  return [
    {
      name: name('Snapshot and restore'),
      unit: 'ms',
      ours: round,
      peer: outAndBack,
      peerName: 'copying out and back',
      limit: 4,
    },
    {
      name: name('Snapshot and restore into the memory of an old snapshot, as a rollback does'),
      unit: 'ms',
      ours: reusing,
      peer: copyReusing,
      peerName: 'copying out and back',
      limit: 4,
    },
    { name: name('Hash'), unit: 'ms', ours: hash, peer: copy, peerName: 'one copy', limit: 10 },
  ];
}

async function write({ alternate }) {
  const Field = resource('Field', { heights: data(new Float32Array()) });
  const field = (await simulate(defineGame({}))).world.resource(Field);
  const heights = new Float32Array(250_000).fill(1);
  const [ours, peer] = await alternate(
    7,
    () => perCall(() => (field.heights = heights)),
    () => perCall(() => heights.slice()),
  );
  return [
    {
      name: 'Writing a 1 MB typed array to a data() field',
      unit: 'ms',
      ours,
      peer,
      peerName: 'one copy',
      limit: 2,
    },
  ];
}

/** In a process of its own, since memory that is given back still counts as resident. */
function residentWith(types) {
  const input = `
    import { component, defineGame } from 'tandem-engine';
    import { simulate } from 'tandem-engine/testing';
    const kinds = Array.from({ length: ${types} }, (_, i) => component('Kind' + i, { a: 0, b: 0, label: '' }));
    const sim = await simulate(defineGame({ setup: (world) => kinds.forEach((kind) => world.spawn(kind)) }));
    sim.restore(sim.step(10).snapshot()).step();
    gc();
    console.log(process.memoryUsage.rss() / 1e6);`;
  return Number(
    execFileSync(process.execPath, ['--expose-gc', '--input-type=module'], { input, cwd: inProject('') }),
  );
}

async function types({ alternate }) {
  const [full, empty] = await alternate(
    3,
    () => residentWith(200),
    () => residentWith(0),
  );
  const name = '200 component types and 200 entities: resident memory above an empty game';
  return [{ name, unit: 'MB', ours: full - empty, limit: 30 }];
}

export default { rollback, plain, write, types };
