import type { TandemError } from '../../errors';
import type { InputEvent } from '../../frame/input';
import type { AdvanceReply } from '../../workers/protocol';
import type { Playback } from './playback';

/** Leads the game through a recording, in place of the player. */
export interface Driver {
  readonly playback?: Playback;
  /** The tick that the game will come back to, if this is only a visit. */
  readonly present?: number;
  /** The tick to stop at. */
  readonly until: number;
  /** At 0 the clock asks for no ticks. */
  readonly speed: number;
  /** Gets the input that the game does not. */
  hear(input: readonly InputEvent[]): void;
  onReply(reply: AdvanceReply, ticks: number, divergence?: TandemError): void;
  onShown(tick: number): void;
  end(error?: TandemError): void;
}
