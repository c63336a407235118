import type { Load } from '../core/load';
import type { World } from '../core/world';
import { cuesToCome } from './script';
import { Sequences, cancelSequence } from './sequences';
import type { Cue } from './timeline';
import { type TweenAction, claimOf } from './tweens';
import { knownConditions } from './waits';

/** Refuses sequences that would write to a field, or wait for a condition, that is gone. */
export function reconcileSequences(world: World, load: Load): void {
  const { running, claims } = world.resource(Sequences);
  for (const [id, sequence] of running) {
    const { cues, tweens } = sequence;
    const toCome = cuesToCome(sequence, sequence.loop);
    const gone = toCome.map((cue) => findMissing(world, cue)).find(Boolean);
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
  return missing && `the field ${definition.name}.${missing}`;
}
