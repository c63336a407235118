// Prints the CPU milliseconds of a snapshot, a restore and a tick, and of a plain tick, in the world that is named.
import { defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { alternate, perCall } from './timing.js';
import { WORLDS } from './worlds.js';

const sim = (await simulate(defineGame({ history: false, ...WORLDS[process.argv[2]] }))).step(120);
const sides = [() => perCall(() => sim.restore(sim.snapshot()).step()), () => perCall(() => sim.step())];
// The process's clock counts the compiler's threads too, so the first rounds are thrown away.
await alternate(5, ...sides);
console.log(JSON.stringify(await alternate(11, ...sides)));
