import type { TandemError } from '../../errors';
import type { Graphics } from '../../render/core/graphics';
import type { GameClient } from '../../workers/game-client';
import type { Handshake } from '../../workers/protocol';
import type { CanvasSize } from '../canvas/canvas-size';
import type { InputQueue } from '../input/input-queue';
import type { OnlinePage } from './online';
import type { SessionOptions } from './options';
import type { Speaker } from '../audio/speaker';

/** What `start` makes for a game. All of it is released when `signal` aborts. */
export interface SessionParts {
  readonly options: SessionOptions;
  readonly signal: AbortSignal;
  readonly client: GameClient;
  readonly handshake: Handshake;
  readonly graphics: Graphics;
  readonly speaker: Speaker;
  readonly size: CanvasSize;
  readonly input: InputQueue;
  readonly online: OnlinePage | undefined;
  /** The option, or its default. Seconds. */
  readonly timeout: number;
  readonly report: (error: TandemError) => void;
}
