import { TandemError, messageOf } from '../errors';
import type { ErrorData } from './protocol';

export function toErrorData(error: unknown): ErrorData {
  const known: Omit<ErrorData, 'message'> = error instanceof TandemError ? error : { code: 'worker' };
  const { code, system, tick, messages } = known;
  return { code, system, tick, messages, message: messageOf(error), stack: (error as Error | null)?.stack };
}
