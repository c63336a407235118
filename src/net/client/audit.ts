import { TandemError } from '../../errors';
import { copyRecording } from '../../formats/replay-file';
import type { Recording } from '../../frame/recording';
import { type StateCheck, differingParts } from '../checks';

/** A state that differed from the server's. */
export interface Desync {
  /** Names the components and resources that differed. */
  readonly error: TandemError;
  /** The match up to there, with this machine's hashes. */
  readonly recording: Recording;
}

/** Compares this machine's settled states with the server's. Either check of a tick may come first. */
export class Audit {
  checked: { readonly tick: number; readonly hash: string } | undefined;
  desyncs = 0;
  private readonly ours = new Map<number, StateCheck>();
  private readonly theirs = new Map<number, string>();
  private isRepairing = false;
  private failed: { check: StateCheck; recording: Recording } | undefined;

  constructor(
    private readonly recording: () => Recording,
    private readonly askForRepair: (tick: number) => void,
    private readonly onDesync: (desync: Desync) => void,
  ) {}

  noteOurs(check: StateCheck): void {
    this.ours.set(check.tick, check);
    this.compare(check.tick);
  }

  noteTheirs(tick: number, hash: string): void {
    this.theirs.set(tick, hash);
    this.compare(tick);
  }

  /** Takes the server's parts for the check that failed. Without them, nothing can be named. */
  explain(parts?: StateCheck['parts']): void {
    if (!this.failed) return;
    const { check, recording } = this.failed;
    const names = parts ? `, in ${differingParts(check.parts, parts).join(', ')}` : '';
    const error = new TandemError(
      'diverged',
      `By tick ${check.tick} this machine's state differed from the server's${names}. It is repaired from the ` +
        "server's. checkDeterminism() finds the system at fault.",
    );
    this.failed = undefined;
    this.onDesync({ error: Object.assign(error, { tick: check.tick }), recording });
  }

  /** The server's state has replaced this machine's. */
  restart(): void {
    this.explain();
    this.isRepairing = false;
    this.ours.clear();
    this.theirs.clear();
  }

  private compare(tick: number): void {
    const [check, hash] = [this.ours.get(tick), this.theirs.get(tick)];
    if (!check || !hash) return;
    this.ours.delete(tick);
    this.theirs.delete(tick);
    if (this.isRepairing) return;
    if (check.hash === hash) return void (this.checked = { tick, hash });
    this.desyncs++;
    this.isRepairing = true;
    this.failed = { check, recording: copyRecording(this.recording()) };
    this.askForRepair(tick);
  }
}
