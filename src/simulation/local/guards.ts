// For development: each part of a game keeps to its own state.
import type { AnyComponent } from '../../ecs/component';
import { hashData } from '../../ecs/plain-data';
import { sideOf } from '../../ecs/resource';
import { ONLY_ROW } from '../../ecs/rows';
import { BUILT_IN, type Definition } from '../../ecs/schema';
import { usageError } from '../../errors';
import { BulkHasher } from '../../math/bulk-hasher';
import type { Simulation } from '../simulation';
import type { LocalPart } from './local-part';
import { resourceRemedy, sharedStateError } from './local-world';

/** Stops the game's shared code from reading a device, the screen or a local resource. */
export function guardRules(simulation: Simulation): void {
  const { world, game, watch } = simulation;
  const { storage, input } = world;
  let isRunning = false;
  simulation.watch = (work) => {
    isRunning = true;
    try {
      watch(work);
    } finally {
      isRunning = false;
    }
  };

  // The engine's own systems find a viewport that never changes, and so are the same everywhere.
  const trusted = game.plugins.flatMap(({ systems = [], side }) =>
    systems.flatMap((system) =>
      'run' in system && (system.readsScreen || (side && !system.runsGameCode)) ? system.name : [],
    ),
  );
  Object.defineProperty(world, 'input', {
    get() {
      if (!isRunning || trusted.includes(storage.running)) return input;
      throw usageError(
        "The rules cannot read world.input or world.screen, which differ from one viewer to the next. Read a player's " +
          'input from world.players, or move this code to the local part.',
      );
    },
  });

  const storeOf = storage.resource.bind(storage);
  storage.resource = (definition) => {
    if (!isRunning || definition?.kind !== 'resource' || sideOf(definition) !== 'local')
      return storeOf(definition);
    throw usageError(
      `The resource ${definition.name} is local, so the rules cannot see it. Send them a command or a value instead.`,
    );
  };
}

/** Stops local code that writes to a shared column, or to shared nested data, which nothing can refuse as it happens. */
export function guardSharedState(local: LocalPart): void {
  const { world, mirror } = local;
  const { storage, shared } = world;
  /** What the running system has had its hands on, each with its hash from before that. */
  const touched = new Map<Definition, string>();

  function hashOf(definition: Definition): string {
    const isComponent = definition.kind === 'component';
    const rows = isComponent ? mirror.rowsOf(definition as AnyComponent) : ONLY_ROW;
    if (!rows.ids.length) return '';
    const { fields, columns } = (isComponent ? storage : shared.storage).table(definition);
    const hasher = new BulkHasher();
    fields.forEach((field, i) => {
      // The engine's nested data, such as a map's tiles, is too large to hash so often.
      if (field.type === 'data' && definition.id.startsWith(BUILT_IN)) return;
      hashData(rows.view(columns[i], field.createColumn), definition.name, hasher);
    });
    return hasher.digest();
  }

  let isMirroring = false;
  const touch = (definition: Definition): void => {
    if (!isMirroring && !touched.has(definition)) touched.set(definition, hashOf(definition));
  };
  const { columns, get } = world;
  world.columns = (component) => (touch(component), columns.call(world, component) as never);
  world.get = (entity, component) => {
    if (Object.values(component?.fields ?? {}).some(({ type }) => type === 'data')) touch(component);
    return get.call(world, entity, component) as never;
  };
  world.onSharedRead = touch;

  local.around = (work) => {
    touched.clear();
    isMirroring = true;
    try {
      work();
    } finally {
      isMirroring = false;
    }
  };
  storage.afterRun = () => {
    const changed = [...touched].find(([definition, hash]) => hashOf(definition) !== hash)?.[0];
    touched.clear();
    if (changed?.kind === 'resource') throw sharedStateError(`The resource ${changed.name}`, resourceRemedy);
    if (changed)
      throw sharedStateError(`It wrote to a ${changed.name} that`, ', or pass over what world.isShared()');
  };
}
