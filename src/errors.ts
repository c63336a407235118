/** The kind of a `TandemError`, for code that reacts to it. */
export type ErrorCode =
  /** The game asked for something that cannot be done: an unknown name, a bad value, a dead entity. */
  | 'usage'
  | 'world-full'
  | 'system-threw'
  | 'asset'
  | 'snapshot'
  /** A save or a replay that is damaged, foreign or too new. */
  | 'file'
  /** A playback that differs from its recording, or two runs that should be equal and are not. */
  | 'diverged'
  /** A recording that could not begin, or was cut short. */
  | 'capture'
  /** A match that could not be joined, or has ended; or something that cannot be done while online. */
  | 'online'
  | 'worker'
  | 'no-webgl2'
  | 'graphics'
  | 'destroyed';

/** Every error that Tandem raises. The message names the thing, the cause and the remedy. */
export class TandemError extends Error {
  override readonly name = 'TandemError';
  /** The system that was running, if any. */
  system?: string;
  /** The tick that was running, if any. */
  tick?: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** An error with the code `usage`. */
export function usageError(message: string): TandemError {
  return new TandemError('usage', message);
}

/** An error that says that there is no such thing, and lists those that there are. */
export function unknownName(what: string, name: unknown, valid: Iterable<string>): TandemError {
  const names = [...valid];
  const remedy = names.length ? `Use one of: ${names.join(', ')}.` : 'None is declared.';
  return usageError(`There is no ${what} named ${describe(name)}. ${remedy}`);
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message for code that was to be downloaded on demand. A browser's own would not say what it was for. */
export function notLoaded(what: string, cause: unknown): string {
  return `${what} did not load (${messageOf(cause)}). Check the connection, and that the whole build is published.`;
}

/** A short rendering of a value that a user gave us, for messages. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. A production build does ignore it. */
export function checkOptions(what: string, options: object, valid: readonly string[]): void {
  if (process.env.NODE_ENV !== 'production') {
    for (const key in options) if (!valid.includes(key)) throw unknownName(`${what} option`, key, valid);
  }
}

/** Returns the value if it is one of the choices, and otherwise refuses it with their list. */
export function choose<T extends string>(what: string, value: T, choices: readonly string[]): T {
  if (choices.includes(value)) return value;
  throw unknownName(what, value, choices);
}
