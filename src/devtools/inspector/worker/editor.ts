import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { copyData } from '../../../ecs/plain-data';
import { displayName } from '../../../ecs/schema';
import { messageOf, usageError } from '../../../errors';
import { type FieldPath, MAX_EDITS, type Revision } from '../../../frame/recording';
import { findField, writeField } from '../../../simulation/history/edits';
import type { Timeline } from '../../../simulation/history/timeline';
import { activeCameras, targetCameras } from '../../../systems/core/camera/camera';
import type { World } from '../../../systems/core/world';

export interface Change extends FieldPath {
  /** Whether the field is the local part's, in a game that has one. */
  readonly isLocal: boolean;
  readonly value: unknown;
}

/** Makes and undoes the edits of one timeline. */
export class Editor {
  /** A recording holds nothing of a local part, so these are undone by writing the old value again. */
  private readonly localEdits: { change: Change; old: unknown; loggedBefore: number }[] = [];

  constructor(readonly timeline: Timeline) {}

  private get logged(): Revision['edits'] {
    return this.timeline.recorder.recording.edits ?? [];
  }

  /** The newest edit, if that is a local one. */
  private get lastLocal(): Editor['localEdits'][number] | undefined {
    const last = this.localEdits.at(-1);
    return last && last.loggedBefore >= this.logged.length ? last : undefined;
  }

  /** What `undo` would take back, in words. */
  describeLast(): string | undefined {
    const name = ({ table, field }: FieldPath): string => `${displayName(table)}.${field}`;
    const [local, logged] = [this.lastLocal, this.logged.at(-1)];
    if (local) return `${name(local.change)}, which is local and not recorded`;
    return logged && `${name(logged)} at tick ${logged.tick}`;
  }

  /** Returns what the page's copy of the recording must learn. A refused edit changes nothing. */
  edit(change: Change): Revision | undefined {
    const { isLocal, ...edit } = change;
    const { failure, shown, world: shared } = this.timeline.recorder.simulation;
    if (failure) throw usageError('The game stopped in mid-tick, so it cannot be edited. Step back first.');
    if (this.logged.length >= MAX_EDITS)
      throw usageError(`A recording holds at most ${MAX_EDITS} edits. Save the game and load it to go on.`);
    const old = writeChecked(isLocal ? shown : shared, change);
    if (isLocal) return void this.localEdits.push({ change, old, loggedBefore: this.logged.length });
    const revision = { from: shared.tick, edits: [...this.logged, { ...edit, tick: shared.tick }] };
    this.timeline.revise(revision);
    return revision;
  }

  /** Takes back the newest edit. If that was logged, the game goes back to the tick at which it was made. */
  async undo(): Promise<Revision | undefined> {
    const { timeline, lastLocal, logged } = this;
    if (lastLocal) {
      this.localEdits.pop();
      return void writeChecked(timeline.recorder.simulation.shown, {
        ...lastLocal.change,
        value: lastLocal.old,
      });
    }
    if (!logged.length) return undefined;
    const revision = { from: logged.at(-1)!.tick, edits: logged.slice(0, -1) };
    timeline.revise(revision);
    await timeline.seek(revision.from, true);
    return revision;
  }
}

/** Refuses what would stop the game at once. Returns the value that was there. */
function writeChecked(world: World, change: Change): unknown {
  const { field, value } = change;
  const name = `${displayName(change.table)}.${field}`;
  const [table, row = 0] = findField(world, change) ?? [];
  if (!table) throw usageError(`The entity no longer has ${name}. Go back to a tick at which it does.`);
  const index = table.keys.indexOf(field);
  const { type, infinite, initial } = table.fields[index];
  const isInfinite =
    typeof value === 'number' && !Number.isFinite(type === 'f32' ? Math.fround(value) : value);
  if (isInfinite && !infinite && Number.isFinite(initial))
    throw usageError(`${name} was not changed, because it cannot hold ${value}. Give a smaller number.`);

  const [stored, old] = [table.columns[index][row], copyData(table.decode(index, row), name)];
  const couldDraw = !cameraFault(world);
  writeField(world, change, value);
  const fault = couldDraw && cameraFault(world);
  if (fault) {
    table.columns[index][row] = stored;
    if (row) world.noteEdit(row as Entity, table.definition as AnyComponent);
    throw usageError(`${name} was not changed. ${fault}`);
  }
  // The picture is kept by tick, and must be made anew.
  world.storage.restores++;
  return old;
}

function cameraFault(world: World): string | undefined {
  try {
    return void [activeCameras(world), targetCameras(world)];
  } catch (error) {
    return messageOf(error);
  }
}
