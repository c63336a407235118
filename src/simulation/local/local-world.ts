import type { AnyComponent, Component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import type { ExternalState } from '../../ecs/external-state';
import type { SpawnPart } from '../../ecs/lifecycle';
import type { QueryTerm } from '../../ecs/query-terms';
import { type Resource, sideOf } from '../../ecs/resource';
import type { Definition, Inputs, Schema, Values } from '../../ecs/schema';
import type { ComponentView, TableView } from '../../ecs/views';
import { usageError } from '../../errors';
import { type NetState, OFFLINE } from '../../frame/net';
import type { PlayerOptions } from '../../systems/core/players/declarations';
import { type GameWorldOptions, World } from '../../systems/core/world';
import { LocalPlayer } from './local-player';
import type { LocalPlayerOptions } from './options';

/** Local entities take their places in the spawn order from here on, so at equal depth they lie over shared ones. */
const FIRST_LOCAL_SPAWN = 0x8000_0000;

export const sharedStateError = (what: string, remedy = ''): Error =>
  usageError(
    `${what} is shared, so local code may only read it. Reach the rules through a player's action, value or command${remedy}.`,
  );

export const resourceRemedy = ", or declare it with { side: 'local' }";

/** What local systems work on. It has entities of its own, and shows the shared ones under their own ids. */
export class LocalWorld<Action extends string = string> extends World<Action> {
  declare readonly shared: World<Action>;
  /** How the connection is doing. */
  net: NetState = OFFLINE;
  /** @internal Set while a plugin works whose copy in the shared part looks after the shared entities. */
  passesOverShared = false;
  /** @internal For development checks: hears of each shared resource that is read. */
  onSharedRead?: (resource: Definition) => void;
  private readonly seated: (LocalPlayer<Action> | undefined)[] = [];
  private readonly readOnly = new Map<Definition, object>();

  /** @internal */
  constructor(
    shared: World<Action>,
    private readonly declared: Required<PlayerOptions>,
    options: GameWorldOptions,
  ) {
    super(options);
    Object.assign(this, { shared });
    this.storage.entities.reserve(shared.capacity, FIRST_LOCAL_SPAWN);
  }

  /** The players at this machine, by ascending index. */
  get localPlayers(): LocalPlayer<Action>[] {
    return this.seated.filter((player) => player !== undefined);
  }

  /** Adds a player at this machine, with the lowest index that is free. They join once the match has a seat. */
  addPlayer(options: LocalPlayerOptions<Action> = {}): LocalPlayer<Action> {
    let index = 0;
    while (this.seated[index]) index++;
    if (index >= this.declared.max) {
      throw usageError(`This machine already has ${index} players. Raise \`players.max\` in defineGame().`);
    }
    return this.seatAt(index, options);
  }

  /** Has a player at this machine leave the game. */
  removePlayer(player: LocalPlayer<Action>): void {
    if (this.seated[player.index] !== player) return;
    this.seated[player.index] = player.seat = undefined;
    delete this.input.players[player.index];
  }

  /** @internal For a hot reload. */
  takePlayersOf(old: LocalWorld): void {
    for (const player of this.localPlayers) this.removePlayer(player);
    for (const { index, name, seatOptions: options } of old.localPlayers) {
      const actions = Object.entries(options.actions ?? {}).filter(([action]) =>
        this.declaredActions.has(action),
      );
      this.seatAt(index, { ...options, name, actions: Object.fromEntries(actions) });
    }
  }

  /** Whether the entity, or else this component of it, belongs to the shared part. */
  isShared(entity: Entity, component?: AnyComponent): boolean {
    return (
      entity <= this.shared.capacity &&
      (component ? this.shared.has(entity, component) : this.isAlive(entity))
    );
  }

  /** @internal */
  override despawn(entity: Entity): void {
    this.expectOwn(entity);
    super.despawn(entity);
  }

  /** @internal */
  override add(entity: Entity, ...parts: SpawnPart[]): void {
    for (const part of parts) {
      if (typeof part !== 'object' || !part) continue;
      if ('parent' in part) this.expectOwn(entity);
      else if ('component' in part && part.values) this.expectOwn(entity, part.component);
    }
    super.add(entity, ...parts);
  }

  /** @internal */
  override remove(entity: Entity, ...components: AnyComponent[]): void {
    for (const component of components) this.expectOwn(entity, component);
    super.remove(entity, ...components);
  }

  /** @internal */
  override set<S extends Schema>(entity: Entity, component: Component<S>, values: NoInfer<Inputs<S>>): void {
    this.expectOwn(entity, component);
    super.set(entity, component, values);
  }

  /** @internal */
  override noteEdit(entity: Entity, component: AnyComponent): void {
    this.expectOwn(entity, component);
    super.noteEdit(entity, component);
  }

  /** @internal */
  override setParent(entity: Entity, parent: Entity | null): void {
    this.expectOwn(entity);
    super.setParent(entity, parent);
  }

  /** @internal */
  override query(...terms: QueryTerm[]): readonly Entity[] {
    const found = super.query(...terms);
    const { capacity, storage } = this.shared;
    if (!this.passesOverShared || !(found[0] <= capacity)) return found;
    // A shared entity counts if the local part has added one of the components to it.
    const stores = terms.flatMap((term) => (term.kind === 'component' ? storage.component(term) : []));
    const own: Entity[] = [];
    for (let i = 0; i < found.length; i++) {
      let isOwn = found[i] > capacity;
      for (let j = 0; j < stores.length; j++) isOwn ||= !stores[j].has(found[i]);
      if (isOwn) own.push(found[i]);
    }
    return own;
  }

  /** @internal */
  override resource<S extends Schema>(resource: Resource<S>): Values<S> {
    if (!isSharedResource(resource)) return super.resource(resource);
    this.onSharedRead?.(resource);
    if (!this.readOnly.has(resource)) {
      const set = (): never => {
        throw sharedStateError(`The resource ${resource.name}`, resourceRemedy);
      };
      this.readOnly.set(resource, new Proxy(this.shared.resource(resource), { set }));
    }
    return this.readOnly.get(resource) as Values<S>;
  }

  /** @internal */
  override state<T, S extends Schema>(definition: ExternalState<T, S>): T {
    if (!isSharedResource(definition)) return super.state(definition);
    throw sharedStateError(`The state ${definition.name}`, ', or read it with world.peekState()');
  }

  /** @internal */
  override peekState<T, S extends Schema>(definition: ExternalState<T, S>): T {
    return isSharedResource(definition) ? this.shared.peekState(definition) : super.peekState(definition);
  }

  /** @internal */
  override table(component: AnyComponent): ComponentView;
  /** @internal */
  override table(definition: Definition): TableView;
  override table(definition: Definition): TableView {
    if (isSharedResource(definition))
      throw sharedStateError(`The resource ${definition.name}`, resourceRemedy);
    return super.table(definition);
  }

  /** @internal Its own `timeScale` multiplies the shared part's. */
  override advanceClock(): void {
    const { tick, scaledTicks, timeScale } = this.saveClock();
    const scale = timeScale * this.shared.timeScale;
    this.loadClock({
      tick: tick + 1,
      scaledTicks: scaledTicks + scale,
      timeScale,
      dt: scale / this.tickRate,
    });
  }

  private seatAt(index: number, options: LocalPlayerOptions): LocalPlayer<Action> {
    const player = new LocalPlayer(this, this.declared, index, options);
    this.input.players[index] = player.input;
    return (this.seated[index] = player);
  }

  private expectOwn(entity: Entity, component?: AnyComponent): void {
    if (!this.isShared(entity, component)) return;
    if (component)
      throw sharedStateError(`The ${component.name} of entity ${entity}`, ', or give it a local child');
    throw sharedStateError(`Entity ${entity}`);
  }
}

const isSharedResource = (definition: Definition): boolean =>
  definition?.kind === 'resource' && sideOf(definition) === 'shared';
