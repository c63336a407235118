import { TandemError, usageError } from '../../errors';

interface Claim {
  readonly gl: WebGL2RenderingContext;
  readonly depth: boolean;
  readonly loser: WEBGL_lose_context | null;
  inUse: boolean;
  /** Losing and restoring take a turn of the event loop each, and must not overtake one another. */
  queue: Promise<void>;
}

/** Fixed for the life of a canvas by the first game on it. */
export interface ContextOptions {
  readonly antialias: boolean;
  readonly depth: boolean;
}

const claims = new WeakMap<HTMLCanvasElement, Claim>();
/** A browser that has blocked WebGL for the page never answers. */
const CONTEXT_EVENT_WAIT_MS = 5000;

/**
 * Lends a canvas's context until `signal` aborts. Browsers allow a page only about 16 contexts, so it is
 * then given up; a later game on the same canvas gets it back.
 */
export async function claimContext(
  canvas: HTMLCanvasElement,
  options: ContextOptions,
  signal: AbortSignal,
): Promise<WebGL2RenderingContext> {
  const claim = claims.get(canvas) ?? createClaim(canvas, options);
  if (claim.inUse)
    throw usageError('This canvas already shows a game. Call its destroy() first, or use another canvas.');
  if (options.depth && !claim.depth)
    throw usageError('This canvas has shown a flat game, so it has no depth buffer. Use a new canvas.');
  claims.set(canvas, claim);
  const use = (inUse: boolean): Promise<void> => {
    claim.inUse = inUse;
    return (claim.queue = claim.queue.then(() => reconcile(canvas, claim)));
  };
  signal.addEventListener('abort', () => void use(false), { once: true });
  // Otherwise the browser would never give a lost context back.
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault(), { signal });
  await use(true);
  signal.throwIfAborted();
  if (claim.gl.isContextLost()) throw noContext("the browser has taken this canvas's context away");
  return claim.gl;
}

function createClaim(canvas: HTMLCanvasElement, { antialias, depth }: ContextOptions): Claim {
  let reason = 'this browser or device does not offer it, or the canvas already has another kind of context';
  const note = (event: Event): void => void (reason = (event as WebGLContextEvent).statusMessage || reason);
  canvas.addEventListener('webglcontextcreationerror', note);
  const gl = canvas.getContext('webgl2', { antialias, depth, powerPreference: 'high-performance' });
  canvas.removeEventListener('webglcontextcreationerror', note);
  if (!gl) throw noContext(reason);
  return {
    gl,
    depth,
    loser: gl.getExtension('WEBGL_lose_context'),
    inUse: false,
    queue: Promise.resolve(),
  };
}

function noContext(reason: string): TandemError {
  return new TandemError(
    'no-webgl2',
    `The game needs WebGL2, but ${reason}. Turn on hardware acceleration, update the browser or the graphics driver, and reload.`,
  );
}

async function reconcile(canvas: HTMLCanvasElement, { gl, loser, inUse }: Claim): Promise<void> {
  if (!loser || inUse !== gl.isContextLost()) return;
  const type = inUse ? 'webglcontextrestored' : 'webglcontextlost';
  await new Promise<void>((resolve) => {
    const finish = (event?: Event): void => {
      // Only a loss whose default was prevented can be undone, and only after its event is over.
      event?.preventDefault();
      clearTimeout(timer);
      canvas.removeEventListener(type, finish);
      setTimeout(resolve);
    };
    const timer = setTimeout(finish, CONTEXT_EVENT_WAIT_MS);
    canvas.addEventListener(type, finish);
    if (inUse) loser.restoreContext();
    else loser.loseContext();
  });
}
