import { TandemError, messageOf } from '../errors';

export function captureError(message: string, cause?: unknown): TandemError {
  return new TandemError('capture', message, { cause });
}

/** Words a foreign error as "`what`: its message. `remedy`". One of ours already says all that. */
export function explain(cause: unknown, what: string, remedy: string): TandemError {
  if (cause instanceof TandemError) return cause;
  return captureError(`${what}: ${messageOf(cause).replace(/\.$/, '')}. ${remedy}`, cause);
}

export const encoderFailed = (cause: unknown): TandemError =>
  explain(cause, 'The video encoder failed', 'Try a smaller size, another `format` or the other `encoder`.');
