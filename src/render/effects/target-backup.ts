import type { EffectsUpload, TargetCommand } from '../../frame/features/effects';
import type { ReadBack, TargetContents } from './read-back';
import type { Target } from './target';

/** Frames between two copies of a target that keeps changing. */
const FRAMES_BETWEEN_COPIES = 120;
/** A copy is made early once this many steps would have to be run again. */
const STEPS_BETWEEN_COPIES = 2000;
/** With no copy for this many steps the context is away for long, and they would choke it on its return. */
const MAX_JOURNAL_STEPS = 20_000;
/** Copying more than this again and again would slow the game that it is meant to protect. */
const MAX_COPY_BYTES = 16 * 2 ** 20;

type Declaration = Exclude<EffectsUpload, TargetCommand>;

interface Kept {
  readonly declaration: Declaration;
  copy?: TargetContents;
  /** For a camera's target: whether it was drawn to since its last copy, and the frame from which one may follow. */
  changed?: boolean;
  nextCopy?: number;
}

const stepsOf = (command: TargetCommand): number => (command.type === 'step' ? command.count : 1);

/**
 * What the page needs to bring shaders and targets back after a lost context: their declarations, a recent copy of
 * each target, and a journal of the steps since.
 */
export class TargetBackup {
  private readonly kept = new Map<number, Kept>();
  private journal: TargetCommand[] = [];
  private steps = 0;
  private frame = 0;
  private nextCopy = FRAMES_BETWEEN_COPIES;
  private copying = false;

  note(upload: EffectsUpload): void {
    if (upload.type === 'shader' || upload.type === 'target') {
      this.release(upload.id);
      this.kept.set(upload.id, { declaration: upload });
      return;
    }
    this.journal.push(upload);
    this.steps += stepsOf(upload);
    if (this.steps > MAX_JOURNAL_STEPS) this.forget(new Set(this.journal), () => true);
  }

  release(id: number): void {
    if (this.kept.get(id)?.declaration.type === 'target')
      this.setJournal(this.journal.filter(({ target }) => target !== id));
    this.kept.delete(id);
  }

  restore(apply: (upload: EffectsUpload) => void, targets: ReadonlyMap<number, Target>): void {
    for (const [id, { declaration, copy }] of this.kept) {
      apply(declaration);
      if (copy) targets.get(id)?.fill(copy);
    }
    this.journal.forEach(apply);
  }

  /** Starts the copies that are due. `drawn` are the targets that a camera has drawn to in this frame. */
  endFrame(targets: ReadonlyMap<number, Target>, drawn: ReadonlySet<Target>, reader: ReadBack): void {
    this.frame++;
    for (const [id, target] of targets) {
      const kept = this.kept.get(id)!;
      // An active camera draws its picture again by itself.
      if (drawn.has(target)) kept.changed = true;
      else if (kept.changed && this.frame >= (kept.nextCopy ?? 0) && target.bytes <= MAX_COPY_BYTES) {
        kept.changed = false;
        kept.nextCopy = this.frame + FRAMES_BETWEEN_COPIES;
        reader.read(target, {}).then(
          (copy) => (kept.copy = copy),
          () => (kept.changed = true),
        );
      }
    }
    const isDue = this.frame >= this.nextCopy || this.steps >= STEPS_BETWEEN_COPIES;
    if (this.steps && isDue && !this.copying) void this.copyStepped(targets, reader);
  }

  /** All at one moment, since their steps may read each other. */
  private async copyStepped(targets: ReadonlyMap<number, Target>, reader: ReadBack): Promise<void> {
    const covered = new Set(this.journal);
    const stepped = new Set(this.journal.map(({ target }) => target));
    const copied = [...targets].filter(([id, { bytes }]) => stepped.has(id) && bytes <= MAX_COPY_BYTES);
    const holders = copied.map(([id]) => this.kept.get(id)!);
    this.nextCopy = this.frame + FRAMES_BETWEEN_COPIES;
    this.copying = true;
    // If the context is lost meanwhile, the last copies and the journal still hold.
    const copies = await Promise.all(copied.map(([, target]) => reader.read(target, {}))).catch(() => {});
    this.copying = false;
    if (!copies) return;
    holders.forEach((kept, i) => (kept.copy = copies[i]));
    this.forget(covered, (target) => !copied.some(([id]) => id === target));
  }

  /** Drops commands. Of a target whose copy does not hold them, the last clear stays, with the step that fills it. */
  private forget(commands: ReadonlySet<TargetCommand>, lacksCopy: (target: number) => boolean): void {
    const openings = new Map<number, TargetCommand[]>();
    for (const command of this.journal) {
      if (!commands.has(command) || !lacksCopy(command.target)) continue;
      const opening = openings.get(command.target);
      if (command.type === 'clear') openings.set(command.target, [command]);
      else if (opening?.length === 1) opening.push(command);
    }
    const spared = new Set([...openings.values()].flat());
    this.setJournal(this.journal.filter((command) => !commands.has(command) || spared.has(command)));
  }

  private setJournal(journal: TargetCommand[]): void {
    this.journal = journal;
    this.steps = journal.reduce((sum, command) => sum + stepsOf(command), 0);
  }
}
