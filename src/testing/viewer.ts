import { copyData } from '../ecs/plain-data';
import { eventName } from '../ecs/world';
import { usageError } from '../errors';
import type { EventType, PayloadArgument } from '../frame/event-type';
import type { LoopState, SoundEvent } from '../frame/media';
import type { LocalWorld } from '../simulation/local/local-world';
import type { Simulation } from '../simulation/simulation';
import { currentLoops } from '../systems/core/audio/looping-sound';
import { VirtualPlayer } from './virtual-player';

/** Stands in for a page: it gives a game input and messages, and gets its sounds, messages and view. */
export class Viewer<Action extends string = string, View = unknown> extends VirtualPlayer<Action> {
  /** @internal */
  constructor(
    /** @internal */
    readonly simulation: Simulation,
  ) {
    super(simulation.world, simulation.shown);
  }

  /** The local part's world, which also shows the shared entities. */
  get local(): LocalWorld {
    const { local } = this.simulation;
    if (!local) throw usageError('The game has no local part. Give it `local` or `players` in defineGame().');
    local.catchUp();
    return local.world;
  }

  /** Every one-shot sound so far. */
  get sounds(): readonly SoundEvent[] {
    return [...this.shown.outbox.sounds];
  }

  /** The sounds that are looping now. */
  get loops(): readonly LoopState[] {
    return currentLoops(this.shown);
  }

  get view(): View {
    return this.simulation.view() as View;
  }

  /** The payloads of every message of this type that the game has sent to the page. */
  messages<Payload>(type: EventType<Payload>): Payload[] {
    const wanted = eventName(type);
    return this.shown.outbox.messages.flatMap(({ name, payload }) =>
      name === wanted ? [payload as Payload] : [],
    );
  }

  /** Sends a message as the page would. */
  send<Payload>(type: EventType<Payload>, ...[payload]: PayloadArgument<NoInfer<Payload>>): this {
    return this.queue({ type: 'message', name: eventName(type), payload: copyData(payload, type.name) });
  }
}
