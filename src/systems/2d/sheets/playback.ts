import type { SheetData, SheetFrame } from '../../../assets/sheets/sheet-data';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { type EventType, event } from '../../../frame/event-type';
import type { Load } from '../../core/load';
import { type Plugin, onAdded } from '../../core/plugin';
import type { World } from '../../core/world';
import { stepCount, stepsAt } from './clip-time';
import { parallax } from './parallax';
import { SheetSprite, clipNamed, shownIndex } from './sheet-sprite';

/** The entity and the clip that ended or looped. */
export interface ClipEvent {
  readonly entity: Entity;
  readonly clip: string;
}

/** A clip's last frame has had its time. That frame stays. */
export const ClipEnded: EventType<ClipEvent> = event('tandem:ClipEnded');
/** A clip has begun another cycle. */
export const ClipLooped: EventType<ClipEvent> = event('tandem:ClipLooped');

/** Makes `SheetSprite` and `Parallax` work. Its system, `advanceClips`, runs in the `late` stage. */
export function sheets(): Plugin {
  return {
    name: 'sheets',
    side: 'both',
    plugins: [parallax()],
    reconcile: checkSprites,
    hooks: [onAdded(SheetSprite, keepStartingTime)],
    systems: [{ name: 'advanceClips', run: advanceClips, stage: 'late' }],
  };
}

/** Starts a clip from its first frame, even if it is the one that is playing. */
export function playClip(world: World, entity: Entity, clip: string): void {
  const sheet = world.assets.valueOf<SheetData>(world.columns(SheetSprite).sheet[entity]);
  if (sheet) clipNamed(sheet, clip);
  world.set(entity, SheetSprite, { clip, playing: '', time: 0 });
}

/** Whether the entity's clip has played to its end. */
export function hasClipEnded(world: World, entity: Entity): boolean {
  const { clip: name, playing, time, repeat } = world.get(entity, SheetSprite);
  if (!name || name !== playing) return false;
  const clip = clipNamed(sheetOf(world, entity), name);
  return stepsAt(clip.ends, time) >= stepCount(clip, repeat);
}

/** The frame that the entity shows. */
export function shownFrame(world: World, entity: Entity): SheetFrame {
  const sheet = sheetOf(world, entity);
  return sheet.frames[shownIndex(sheet, world.columns(SheetSprite), entity)];
}

function sheetOf(world: World, entity: Entity): SheetData {
  const { sheet } = world.get(entity, SheetSprite);
  if (sheet) return world.assets.get<SheetData>(sheet);
  throw usageError(`The SheetSprite of entity ${entity} has no sheet. Give it one.`);
}

function keepStartingTime(world: World, entity: Entity): void {
  const sprite = world.columns(SheetSprite);
  sprite.playing[entity] = sprite.clip[entity];
  // A misspelt name is then reported where it was written.
  const sheet = world.assets.valueOf<SheetData>(sprite.sheet[entity]);
  if (sheet) shownIndex(sheet, sprite, entity);
}

function checkSprites(world: World, load: Load): void {
  const sprite = world.columns(SheetSprite);
  for (const entity of world.query(SheetSprite)) {
    const [code, clip, frame] = [sprite.sheet[entity], sprite.clip[entity], sprite.frame[entity]];
    const sheet = world.assets.valueOf<SheetData>(code);
    if (!sheet || sheet.clips.has(clip)) continue;
    const hasFrame = typeof frame === 'number' ? frame < sheet.frames.length : sheet.names.has(frame);
    if (!clip && hasFrame) continue;
    load.refuse(
      `the ${clip ? `clip "${clip}"` : `frame "${frame}"`} of the sheet "${world.assets.nameOf(code)}"`,
    );
    world.set(entity, SheetSprite, { clip: '', frame: hasFrame ? frame : 0 });
  }
}

function advanceClips(world: World): void {
  const sprite = world.columns(SheetSprite);
  const { time, speed, playing, repeat } = sprite;
  const entities = world.query(SheetSprite);
  let code = 0;
  let sheet: SheetData | undefined;
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    if (sprite.sheet[entity] !== code) sheet = world.assets.valueOf((code = sprite.sheet[entity]));
    if (!sheet) continue;
    const name = sprite.clip[entity];
    if (name !== playing[entity] || !name) {
      playing[entity] = name;
      time[entity] = 0;
      shownIndex(sheet, sprite, entity);
      continue;
    }
    const clip = clipNamed(sheet, name);
    const count = stepCount(clip, repeat[entity]);
    const before = stepsAt(clip.ends, time[entity]);
    if (before >= count && speed[entity] >= 0) continue;
    time[entity] += world.dt * speed[entity];
    if (count < Infinity && time[entity] < 0) time[entity] = 0;
    const after = stepsAt(clip.ends, time[entity]);
    const { length } = clip.frames;
    if (after >= count) {
      if (before < count) world.emit(ClipEnded, { entity, clip: name });
    } else if (Math.floor(after / length) !== Math.floor(before / length)) {
      world.emit(ClipLooped, { entity, clip: name });
    }
  }
}
