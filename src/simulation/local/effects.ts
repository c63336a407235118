import { POSITIONS_PER_TICK } from '../../ecs/event-queues';
import type { Entity } from '../../ecs/entity';
import type { Message } from '../../frame/frame';
import type { SoundEvent } from '../../frame/media';
import type { VolumeGroup } from '../../systems/core/audio/volumes';
import type { World } from '../../systems/core/world';

/** Something that the shared part has done, and that a viewer should meet once. */
export type Effect =
  | { readonly kind: 'event'; readonly name: string; readonly payload: unknown }
  | { readonly kind: 'sound'; readonly name: string; readonly payload: SoundPayload }
  | { readonly kind: 'message'; readonly name: string; readonly payload: Message };

type SoundPayload = Omit<SoundEvent, 'sound' | 'media' | 'tick'>;

/** What a tick of the shared part leaves for the local one. */
export interface Outcome {
  readonly effects: Effect[];
  readonly teleported: readonly Entity[];
}

/** Empties the shared world's outbox, and adds the events of its last tick. */
export function takeOutcome(shared: World): Outcome {
  const { sounds, messages, teleported } = shared.outbox;
  const effects: Effect[] = [];
  const first = shared.tick * POSITIONS_PER_TICK - 1;
  for (const name of shared.tick ? shared.storage.events.types() : []) {
    const { moments, payloads } = shared.storage.events.queues.get(name)!;
    for (let i = 0; i < moments.length; i++) {
      if (moments[i] >= first) effects.push({ kind: 'event', name, payload: payloads[i] });
    }
  }
  for (const { sound: name, volume, pitch, pan, group } of sounds.splice(0)) {
    effects.push({ kind: 'sound', name, payload: { volume, pitch, pan, group } });
  }
  for (const payload of messages.splice(0)) effects.push({ kind: 'message', name: payload.name, payload });
  const outcome = { effects, teleported: [...teleported] };
  if (teleported.size) teleported.clear();
  return outcome;
}

export function deliver(local: World, { kind, name, payload }: Effect): void {
  if (kind === 'event') local.storage.events.emit(name, payload);
  else if (kind === 'sound') local.playSound(name, { ...payload, group: payload.group as VolumeGroup });
  else local.outbox.messages.push({ ...payload, tick: local.tick });
}
