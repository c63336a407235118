import { checkOptions, describe, usageError } from '../errors';
import type { Extra } from './extra';
import { FUNCTION, type Rule, SIGNAL, oneOf } from './option-rules';
import type { SessionOptions } from './session/options';

/** What the Vite plugin knows of a project, by which the page fetches the halves that its game asks for. */
export interface HalfModules {
  /** The name in package.json. */
  readonly project: string | undefined;
  readonly modules: Readonly<Record<string, () => Promise<Record<string, unknown>>>>;
}

/** The options of `start`. */
export interface StartOptions<Params = object> extends SessionOptions<Params> {
  /**
   * Written just so: `game: () => import('./game')`. The Vite plugin turns that into a worker, and the page never loads
   * the file. By default it is the `game.ts` beside the file that imports `start`.
   */
  readonly game?: () => Promise<{ default: object }>;
  /** @internal The Vite plugin gives this. */
  readonly halves?: HalfModules;
  /** As `renderers`, for the halves of plugins that do not draw, such as storage. */
  readonly extras?: readonly Extra[];
}

/** The one option that may be right in development and wrong on the published page. */
export function checkCanvas(canvas: unknown): void {
  if (typeof (canvas as HTMLCanvasElement | null)?.getContext !== 'function')
    throw usageError(
      `start()'s \`canvas\` is ${describe(canvas)}. Give a <canvas> element; check the selector.`,
    );
}

/** For development builds. The rules are in here, so that a published game is without them. */
export function checkStartOptions(options: Partial<Record<keyof StartOptions, unknown>>): void {
  const flag = oneOf([true, false]);
  const object: Rule = [(value) => typeof value === 'object' && value !== null, 'an object'];
  const count: Rule = [(value) => Number.isInteger(value) && Number(value) > 0, 'a whole number above 0'];

  const rules: Record<Exclude<keyof StartOptions, 'canvas'>, Rule> = {
    game: [() => false, "it just as `game: () => import('./game')`, and add tandem() to Vite's plugins"],
    halves: object,
    worker: [
      (value) => typeof value === 'function',
      "a function that returns new Worker(url, { type: 'module' }), or add tandem() to Vite's plugins and put game.ts beside this file",
    ],
    seed: [(value) => typeof value === 'string' || Number.isFinite(value), 'a number or a string'],
    params: object,
    online: [
      (value) => typeof value === 'boolean' || object[0](value),
      "true, or an object such as { room: 'KXQT' }",
    ],
    paused: flag,
    whenHidden: oneOf(['pause', 'run']),
    keyboard: oneOf(['page', 'canvas']),
    images: object,
    renderers: [
      (value) => Array.isArray(value) && value.every((type) => typeof type?.create === 'function'),
      'a list of renderers; check the imports',
    ],
    extras: [
      (value) => Array.isArray(value) && value.every((extra) => typeof extra?.attach === 'function'),
      "a list such as [browserStorage('my-game')]; check the imports",
    ],
    antialias: flag,
    textureSlots: count,
    maxVoices: count,
    overlay: flag,
    debug: flag,
    timeout: [(value) => typeof value === 'number' && value > 0, 'a number of seconds above 0'],
    signal: SIGNAL,
    onProgress: FUNCTION,
    onError: FUNCTION,
  };

  checkOptions('start', options, ['canvas', ...Object.keys(rules)]);
  for (const [name, [holds, remedy]] of Object.entries(rules)) {
    const value = options[name as keyof StartOptions];
    const leftOut = value === undefined && name !== 'worker';
    if (!leftOut && !holds(value))
      throw usageError(`start()'s \`${name}\` is ${describe(value)}. Give ${remedy}.`);
  }
}
