import fc from 'fast-check';
import { defineGame, event } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const Fired = event('Fired');
const anyStep = fc.record({
  kind: fc.constantFrom('after', 'every', 'cancel', 'restore', 'tick', 'tick'),
  number: fc.integer({ min: 1, max: 9 }),
});

test('timers fire as a plain list of them would, through cancels and restores', () =>
  fc.assert(
    fc.asyncProperty(fc.array(anyStep, { maxLength: 120, size: 'max' }), async (steps) => {
      const heard = [];
      // At 64 ticks a second, all these times are exact.
      const systems = [(world) => heard.push(...world.events(Fired))];
      const sim = await simulate(defineGame({ capacity: 16, tickRate: 64, systems }));
      const { world } = sim;
      let list = [];
      for (const [label, { kind, number }] of steps.entries()) {
        if (kind === 'after' || kind === 'every') {
          const id = world.timers[kind](number / 64, Fired, label);
          list.push({ id, label, due: world.tick + number, interval: kind === 'every' ? number : 0 });
        } else if (kind === 'cancel' && list.length) {
          world.timers.cancel(list.splice(number % list.length, 1)[0].id);
        } else if (kind === 'restore') {
          const snapshot = sim.snapshot();
          sim.step(number).restore(snapshot);
        } else if (kind === 'tick') {
          heard.length = 0;
          sim.step();
          const due = list.filter(({ due }) => due <= world.tick);
          expect(heard).toEqual(due.map(({ label }) => label));
          const again = due.filter(({ interval }) => interval);
          list = [...list.filter((timer) => !due.includes(timer)), ...again];
          for (const timer of again) timer.due += timer.interval;
        }
        expect(list.map(({ id }) => world.timers.remaining(id) * 64)).toEqual(
          list.map(({ due }) => due - world.tick),
        );
      }
    }),
    { numRuns: 30 },
  ));
