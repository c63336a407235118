import type { AssetLibrary } from '../../assets/library';
import type { AssetSource } from '../../assets/source';
import type { Entity } from '../../ecs/entity';
import { copyData } from '../../ecs/plain-data';
import { EcsWorld, type WorldOptions, eventName } from '../../ecs/world';
import { checkOptions, choose, describe, usageError } from '../../errors';
import { fitLens } from '../../frame/camera';
import type { EventType, PayloadArgument } from '../../frame/event-type';
import type { Message } from '../../frame/frame';
import type { Size, SoundEvent, SoundSettings } from '../../frame/media';
import { type AssetRef, Assets } from './assets/assets';
import type { LoadedSound } from './audio/looping-sound';
import { VOLUME_GROUPS, type VolumeGroup, Volumes } from './audio/volumes';
import { activeCameras } from './camera/camera';
import { type Binding, type ResolvedBinding, resolveBindings } from './input/actions';
import { Input } from './input/input';
import { type Player, playersOf } from './players/player';
import { Timers } from './time/timers';
import { type LayerInfo, type LayerOptions, resolveLayers } from './transform/appearance';
import { type Pose, Transform } from './transform/transform';

export interface GameWorldOptions extends WorldOptions {
  readonly actions: Readonly<Record<string, Binding>>;
  readonly assets: Readonly<Record<string, AssetSource>>;
  readonly layers: Readonly<Record<string, LayerOptions>> | undefined;
  readonly library: AssetLibrary;
  readonly side?: 'shared' | 'local';
}

/** What systems work on. `Action` narrows the names that `input` takes. */
export class World<Action extends string = string> extends EcsWorld {
  readonly input: Input<Action>;
  readonly assets: Assets;
  readonly timers = new Timers(this);
  /** Which part of the game this is, if it has `players` or a `local` part. */
  readonly side: 'shared' | 'local' | undefined;
  /** For local systems: the world of the rules, to ask about its contacts, bodies or scenes. Elsewhere, this world. */
  readonly shared: World<Action> = this;
  /** In drawing order. A `Layer`'s column holds an index into this. */
  readonly layers: readonly LayerInfo[];
  /** @internal */
  readonly declaredActions: ReadonlyMap<string, ResolvedBinding>;
  /** @internal On its way to the page. No system can read it, so it is not state. */
  readonly outbox = { sounds: [] as SoundEvent[], messages: [] as Message[], teleported: new Set<Entity>() };
  /** @internal Whether going back is a part of play. No system reads it, so it is not state. */
  expectsRewind = false;
  /** @internal Like the seed, it belongs to the run and not to the state, so no save or hash holds it. */
  online = false;
  private readonly teleportListeners: ((entity: Entity) => void)[] = [];

  /** @internal */
  constructor(options: GameWorldOptions) {
    super(options);
    this.side = options.side;
    this.declaredActions = resolveBindings(options.actions);
    this.input = new Input(this, this.declaredActions);
    this.assets = new Assets(this, options.assets, options.library);
    this.layers = resolveLayers(options.layers);
  }

  /** Everybody who plays, by ascending index. A game without `players` or a `local` part has none. */
  get players(): Player<Action>[] {
    return playersOf(this.shared);
  }

  /** Whether this is an online match or the replay of one. It holds from `setup` on, and a loaded save is never online. */
  get isOnline(): boolean {
    return this.shared.online;
  }

  /** The size of the first camera's picture in the units of screen layers, for laying out a HUD. */
  get screen(): Size {
    const { width, height } = fitLens(activeCameras(this)[0].lens, this.input.viewport);
    return { width, height };
  }

  /** Moves an entity, and its children, without the picture gliding from where it was. */
  teleport(entity: Entity, to: Partial<Pose> = {}): void {
    this.set(entity, Transform, to);
    this.skipGlide(entity);
    for (const listener of this.teleportListeners) listener(entity);
  }

  /** Adds a listener for good, which may change the world. Call it in a plugin's `setup`. */
  onTeleport(listener: (entity: Entity) => void): void {
    this.teleportListeners.push(listener);
  }

  /** Has the next picture show an entity, and its children, where they are, without gliding there. No state changes. */
  skipGlide(entity: Entity): void {
    this.outbox.teleported.add(entity);
  }

  /** Has the next picture treat an entity as it does another, if that one has been teleported. No state changes. */
  skipGlideWith(entity: Entity, leader: Entity): void {
    if (this.outbox.teleported.has(leader)) this.skipGlide(entity);
  }

  /** Plays a sound once, unless its asset is not ready. For music, see `LoopingSound`. */
  playSound(sound: AssetRef<'sound'>, settings: Partial<SoundSettings & { group: VolumeGroup }> = {}): void {
    checkOptions('playSound', settings, ['volume', 'pitch', 'pan', 'group']);
    const { volume = 1, pitch = 1, pan = 0, group = 'effects' } = settings;
    choose('volume group', group, VOLUME_GROUPS);
    if (![volume, pitch, pan].every(Number.isFinite)) {
      throw usageError(
        `playSound() got volume ${describe(volume)}, pitch ${describe(pitch)} and pan ${describe(pan)}. ` +
          'Give finite numbers.',
      );
    }
    const code = this.assets.code(sound, 'sound');
    const media = this.assets.valueOf<LoadedSound>(code)?.media;
    const volumes = this.resource(Volumes);
    const gain = volumes.master * volumes[group];
    if (!media || !gain) return;
    const levels = { volume: volume * gain, pitch, pan, group };
    this.outbox.sounds.push({ sound: this.assets.nameOf(code)!, media, tick: this.tick, ...levels });
  }

  /** Sends a message to the page's `app.on()` listeners. */
  send<Payload>(type: EventType<Payload>, ...[payload]: PayloadArgument<NoInfer<Payload>>): void {
    const name = eventName(type);
    this.outbox.messages.push({
      name,
      payload: copyData(payload, name),
      tick: this.tick,
      ...(type.liveOnly && { liveOnly: true }),
    });
  }
}
