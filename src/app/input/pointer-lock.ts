import type { InputQueue } from './input-queue';
import { quantizePixels } from './pointers';

/** Locks the pointer on a click while the game wants that, and reports movement only under the lock. */
export class PointerLock {
  private wanted = false;
  private locked = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    queue: InputQueue,
    signal: AbortSignal,
  ) {
    const onChange = (): void => {
      const locked = (canvas.getRootNode() as Document).pointerLockElement === canvas;
      if (locked !== this.locked) queue.push({ type: 'pointerLock', locked });
      this.locked = locked;
    };
    const onMove = ({ movementX, movementY }: MouseEvent): void => {
      if (this.locked)
        queue.push({ type: 'motion', x: quantizePixels(movementX), y: quantizePixels(movementY) });
    };
    document.addEventListener('pointerlockchange', onChange, { signal });
    canvas.addEventListener('mousemove', onMove, { signal });
    canvas.addEventListener('click', () => void this.request(), { signal });
    signal.addEventListener('abort', () => this.want(false), { once: true });
  }

  want(wanted: boolean): void {
    this.wanted = wanted;
    if (!wanted && this.locked) document.exitPointerLock();
  }

  private async request(): Promise<void> {
    try {
      if (this.wanted && !this.locked) await this.canvas.requestPointerLock();
    } catch {
      // Browsers refuse for a moment after Escape. The game sees no lock, and the next click tries again.
    }
  }
}
