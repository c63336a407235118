import { TandemError, messageOf } from '../errors';
import { MAX_TEXTURE_SLOTS } from '../frame/quads';
import { type Travel, TravelRequest } from '../frame/travel';
import { Graphics } from '../render/core/graphics';
import { quadRenderer } from '../render/core/quad-renderer';
import { GameClient } from '../workers/game-client';
import type { PageServices } from '../workers/protocol';
import { onAbort } from './abort';
import { App } from './app';
import { CanvasSize } from './canvas/canvas-size';
import { decodeImage } from './canvas/decode-image';
import type { Extra } from './extra';
import { claimContext } from './canvas/gl-context';
import { gatherHalves } from './halves';
import { InputQueue } from './input/input-queue';
import { type StartOptions, checkCanvas, checkStartOptions } from './options';
import { tell } from './session/outlets';
import { hideError, showError } from './overlays/panels';
import { Session } from './session/session';
import { Speaker } from './audio/speaker';
import { Watchdog } from './session/watchdog';

type ParamsOf<Game> = Game extends { params?: infer Params } ? Params : object;
type ViewOf<Game> = Game extends { view?(...args: never[]): infer View } ? View : unknown;

/** Twice this is still a delay that timers can hold; a longer one would fire at once. */
const MAX_TIMEOUT_SECONDS = 1_000_000;

/**
 * Starts a game, and resolves once its first complete frame is drawn. Its parameters and view are typed by the option
 * `game`, or by `start<typeof game>(…)` with a type-only import of the game.
 */
export async function start<Game = unknown>(
  options: StartOptions<NoInfer<ParamsOf<Game>>> & { readonly game?: () => Promise<{ default: Game }> },
): Promise<App<ViewOf<Game>>> {
  checkCanvas(options?.canvas);
  if (process.env.NODE_ENV !== 'production') checkStartOptions(options);
  const { canvas, onError, signal } = options;
  const lifetime = new AbortController();
  const destroy = (): void => {
    if (!lifetime.signal.aborted) hideError(canvas);
    lifetime.abort(new TandemError('destroyed', 'The game was destroyed. Call start() for a new one.'));
  };
  if (signal?.aborted) destroy();
  signal?.addEventListener('abort', destroy, { signal: lifetime.signal });
  const report = (error: TandemError): void => (onError ? tell(onError, error) : showError(canvas, error));
  try {
    lifetime.signal.throwIfAborted();
    hideError(canvas);
    const seed = options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    const { session, extras } = await openSession(
      { ...(options as StartOptions), seed },
      lifetime,
      (error) => {
        if (!onError) console.error(error);
        report(error);
      },
    );
    const app = new App<ViewOf<Game>>(session, destroy);
    for (const extra of extras) extra.attach(app, lifetime.signal);
    session.link.beforeTick = (...when) => extras.forEach((extra) => extra.beforeTick?.(app, ...when));
    return app;
  } catch (cause) {
    lifetime.abort(
      cause instanceof TandemError ? cause : new TandemError('graphics', messageOf(cause), { cause }),
    );
    const error = lifetime.signal.reason as TandemError;
    if (error.code !== 'destroyed') {
      report(error);
      // There is no app to destroy, so the signal is the only way to take the message away.
      signal?.addEventListener('abort', () => hideError(canvas, error), { once: true });
    }
    throw error;
  }
}

/** Whatever is made here is released when `lifetime` aborts. */
async function openSession(
  given: StartOptions & { seed: number | string },
  lifetime: AbortController,
  report: (error: TandemError) => void,
): Promise<{ session: Session; extras: readonly Extra[] }> {
  const { canvas, seed, textureSlots = MAX_TEXTURE_SLOTS, maxVoices = 32 } = given;
  const timeout = Math.min(given.timeout ?? 30, MAX_TIMEOUT_SECONDS);
  const { signal } = lifetime;
  let onCrash = (error: TandemError): void => lifetime.abort(error);
  const client = new GameClient(given.worker!, (error) => onCrash(error));
  onAbort(signal, () => client.close(signal.reason as TandemError));

  const watchdog = new Watchdog(timeout);
  const giveUp = (problem: string) => (): void => lifetime.abort(new TandemError('worker', problem));
  await watchdog.watch(
    client.connect(),
    giveUp(
      `The game's worker did not call serve(game) within ${timeout} s. Call it in the worker's script, or raise \`timeout\`.`,
    ),
  );
  // Which renderers there are decides whether the context needs a depth buffer.
  const halves = await watchdog.watch(
    client.call('halves').then((wanted) => gatherHalves(given, wanted, signal)),
    giveUp(
      `The page's halves of the game's plugins did not load within ${timeout} s. Check the connection, or raise \`timeout\`.`,
    ),
  );
  const online = given.online
    ? new (await import('./session/online')).OnlinePage(given, signal, report)
    : undefined;
  const options = { ...given, ...halves, ...(online && { whenHidden: 'run' as const }) };
  const params = Object.assign(
    {},
    ...options.extras.map((extra) => extra.params?.()),
    options.params,
  ) as object;
  signal.throwIfAborted();

  const renderers = [quadRenderer, ...options.renderers];
  const depth = renderers.some((type) => type.spatial);
  const gl = await claimContext(canvas, { depth, antialias: options.antialias ?? depth }, signal);
  signal.throwIfAborted();
  const checkErrors = options.debug ?? process.env.NODE_ENV !== 'production';
  const graphics = new Graphics(gl, { renderers, textureSlots, checkErrors });
  onAbort(signal, () => graphics.destroy());
  let onContextRestored = (): void => graphics.rebuild();
  canvas.addEventListener('webglcontextrestored', () => onContextRestored(), { signal });
  const speaker = new Speaker(maxVoices, signal);
  const size = new CanvasSize(canvas, signal);
  const input = new InputQueue(size.viewport);
  size.onChange = (viewport) => input.push({ type: 'viewport', ...viewport });

  const services: PageServices = {
    async addImage(id, { source, ...settings }) {
      const bitmap = await decodeImage({ source, ...settings }, options.images ?? {}, graphics.maxImageSize);
      const { width, height } = bitmap;
      if (signal.aborted) bitmap.close();
      else graphics.addImage(id, bitmap, settings);
      return { width, height };
    },
    gpuExtensions: async () => graphics.extensions,
    addSound: (id, bytes) => speaker.add(id, bytes),
    reportProgress(progress) {
      watchdog.feed();
      tell(options.onProgress, progress);
    },
  };
  const { viewport } = size;
  const request = {
    seed,
    params,
    viewport,
    timeout,
    baseUrl: document.baseURI,
    online: online?.request,
    renderers: renderers.map(({ name }) => name),
  };
  // Twice the wait, so that a stalled download is reported by its own name first.
  const stuck = giveUp(
    "The game's setup, or an asset's loader, does not end. Look for an endless loop, or raise `timeout`.",
  );
  const handshake = await watchdog.watch(client.start(request, services), stuck, 2);
  signal.throwIfAborted();

  const session = new Session({
    options,
    signal,
    client,
    handshake,
    graphics,
    speaker,
    size,
    input,
    online,
    timeout,
    report,
  });
  session.presenter.outlets.onMessage(TravelRequest.name, (travel: Travel) => {
    import('./history/travel')
      .then(({ handleTravel }) => handleTravel(session, travel))
      .catch((error: unknown) => session.fail(error));
  });
  let lossTimer: ReturnType<typeof setTimeout> | undefined;
  const lost = new TandemError(
    'graphics',
    "The browser took the game's WebGL context away and has not given it back. Reload the page.",
  );
  canvas.addEventListener('webglcontextlost', () => (lossTimer = setTimeout(report, timeout * 1000, lost)), {
    signal,
  });
  onAbort(signal, () => clearTimeout(lossTimer));
  onContextRestored = () => {
    clearTimeout(lossTimer);
    hideError(canvas, lost);
    session.onContextRestored();
  };
  await watchdog.watch(
    session.pump.step(0).then(() => session.completePicture()),
    giveUp(
      `The first frame was not complete within ${timeout} s. Look for an endless loop in the game's view, or raise \`timeout\`.`,
    ),
  );
  signal.throwIfAborted();
  onCrash = (error) => {
    session.fail(error);
    client.close(error);
  };
  session.begin();
  return { session, extras: options.extras };
}
