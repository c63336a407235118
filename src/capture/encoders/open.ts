import type { Settings } from '../options';
import type { Encoders } from './choose';

/** The encoders' code is large, and a recording must begin before it has arrived. */
export async function openEncoders(settings: Settings, signal: AbortSignal): Promise<Encoders> {
  return (await import('./choose')).chooseEncoders(settings, signal);
}
