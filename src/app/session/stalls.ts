import { TandemError } from '../../errors';
import { hideError } from '../overlays/panels';
import type { SessionParts } from './parts';
import type { WorkerLink } from './worker-link';

/** What the ticks of one frame may take. Other work, such as a long seek, has the whole `timeout`. */
const TICKS_SECONDS = 4;

/**
 * Reports a running game's worker that owes an answer and stays silent, until it answers. Counting looks
 * instead of reading a clock keeps a busy page, or a computer that slept, from being blamed on the worker.
 */
export function watchForStalls(parts: SessionParts, link: WorkerLink, onStall: () => void): void {
  const { client, handshake, options, signal, timeout, report } = parts;
  if (options.timeout === Infinity) return;
  const period = Math.min(1, timeout / 2);
  let silence = 0;
  let stall: TandemError | undefined;
  client.onAnswer = () => {
    if (stall) hideError(options.canvas, stall);
    stall = undefined;
    silence = 0;
  };
  const look = (): void => {
    if (!client.owesAnswer || stall) return;
    const forTicks = Math.ceil(link.ticksUnderWay / handshake.maxCatchUp) * TICKS_SECONDS;
    if ((silence += period) <= Math.min(forTicks || timeout, timeout)) return;
    onStall();
    stall = new TandemError(
      'worker',
      `The game has not answered since tick ${link.tick}. A system may be in an endless loop: pause the worker ` +
        "in the browser's debugger to see where, or keep app.saveReplay(). The game goes on if it answers.",
    );
    report(stall);
  };
  const timer = setInterval(look, period * 1000);
  signal.addEventListener('abort', () => clearInterval(timer), { once: true });
}
