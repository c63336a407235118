import type { Component } from '../../ecs/component';
import type { Schema } from '../../ecs/schema';
import { describe } from '../../errors';
import { groupBy } from '../../math/group-by';
import type { Load } from '../core/load';
import type { World } from '../core/world';
import { cuesToCome } from './script';
import { Sequences, cancelSequence } from './sequences';
import type { Cue } from './timeline';
import { type TweenAction, claimOf, tableOf } from './tweens';
import { knownConditions } from './waits';

/** Refuses sequences that would use a field, a value or a condition that is gone. */
export function reconcileSequences(world: World, load: Load): void {
  const unfit = findUnfitNames(world, load);
  const { running, claims } = world.resource(Sequences);
  for (const [id, sequence] of running) {
    const { cues, tweens } = sequence;
    const toCome = cuesToCome(sequence, sequence.loop);
    const gone = toCome.map((cue) => findMissing(world, cue)).find(Boolean) ?? unfit.get(id);
    if (gone) {
      load.refuse(`${gone} in a sequence`);
      cancelSequence(world, id);
      continue;
    }
    // Version 1 of saves has the engine's components by their plain names, and so its claims have other keys.
    for (const { action } of toCome) {
      if ('subject' in action)
        Object.assign(action.subject, {
          name: world.findDefinition(action.subject.kind, action.subject.name)!.id,
        });
    }
    for (const { cue, ends } of tweens) {
      const { subject, tracks } = cues[cue].action as TweenAction;
      ends.forEach((end, i) => {
        const claim = claimOf(cues[cue], subject, tracks[i].field);
        if (claim === end.claim) return;
        if (claims.has(end.claim)) claims.set(claim, claims.get(end.claim)!);
        claims.delete(end.claim);
        Object.assign(end, { claim });
      });
    }
  }
}

function findMissing(world: World, { action }: Cue): string | undefined {
  if (action.do === 'waitUntil' && !world.local(knownConditions).has(action.condition))
    return `the condition "${action.condition}"`;
  if (action.do !== 'tween' && action.do !== 'set') return undefined;
  const { kind, name } = action.subject;
  const definition = world.findDefinition(kind, name);
  if (!definition) return `the ${kind} "${name}"`;
  const keys = action.do === 'tween' ? action.tracks.map(({ field }) => field) : Object.keys(action.values);
  const missing = keys.find((key) => !Object.hasOwn(definition.fields, key));
  if (missing) return `the field ${definition.name}.${missing}`;
  if (action.do === 'tween') {
    const other = keys.find((key) => !['f32', 'f64', 'i32', 'color'].includes(definition.fields[key].type));
    return other && `the number ${definition.name}.${other}`;
  }
  const table = world.table(definition);
  const unfit = Object.entries(action.values).find(
    ([key, value]) => value !== undefined && fails(() => table.encode(table.keys.indexOf(key), value)),
  );
  return unfit && nameOf(definition.name, unfit);
}

const nameOf = (holder: string, [key, value]: [string, unknown]): string =>
  `the ${key} ${describe(value)} for ${holder}`;

function fails(work: () => unknown): boolean {
  try {
    work();
    return false;
  } catch {
    return true;
  }
}

/**
 * Some names, such as a sheet's clips, are checked only as their component is added. So each that a sequence will set
 * is tried that way. Returns the first that fails in each sequence.
 */
function findUnfitNames(world: World, load: Load): Map<number, string> {
  let part = 0;
  const steps = [...world.resource(Sequences).running].flatMap(([id, sequence]) =>
    cuesToCome(sequence, sequence.loop).flatMap((cue) => {
      const { action, at, then } = cue;
      if (then !== undefined) part++;
      const entity = world.deref(cue.target);
      if (action.do !== 'set' || !entity || findMissing(world, cue)) return [];
      const component = tableOf(world, action.subject).definition as Component<Schema>;
      const names = Object.entries(action.values).filter(([, value]) => typeof value === 'string');
      // The game's own hooks may refuse, as a first value, what is right as a later one.
      if (!names.length || !component.id.startsWith('tandem:')) return [];
      return { id, entity, component, names, moment: [id, part, at, entity, component.id].join() };
    }),
  );
  const unfit = new Map<number, string>();
  if (!steps.length) return unfit;
  // Steps of one moment count together, since one may set a sheet and the next its clip.
  const moments = groupBy(steps, ({ moment }) => moment);
  load.tryOut(() => {
    for (const together of moments.values()) {
      const [{ id, entity, component }] = together;
      const present = world.has(entity, component) ? world.get(entity, component) : {};
      const addAgain = (values: object): void => {
        world.remove(entity, component);
        world.add(entity, { component, values: { ...present, ...values } });
      };
      const names = together.flatMap((step) => step.names);
      if (!fails(() => addAgain(Object.fromEntries(names))) || fails(() => addAgain({}))) continue;
      if (!unfit.has(id)) unfit.set(id, names.map((name) => nameOf(component.name, name)).join(' and '));
    }
  });
  return unfit;
}
