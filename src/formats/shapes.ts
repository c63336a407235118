import * as v from 'valibot';
import { FIRST_ENGINE_VERSION } from '../frame/version';
import { isPlainData } from './container';

export const finite = v.pipe(v.number(), v.finite());
export const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const viewport = {
  width: finite,
  height: finite,
  pixelRatio: finite,
  insets: v.optional(v.object({ top: finite, right: finite, bottom: finite, left: finite })),
};
/** Over two years at 60 ticks a second. */
export const tick = v.pipe(whole, v.maxValue(0xffffffff));
export const tickRate = v.pipe(whole, v.minValue(1));
export const engineVersion = v.optional(v.pipe(v.string(), v.maxLength(64)), FIRST_ENGINE_VERSION);
export const words = v.custom<Uint32Array>((value) => value instanceof Uint32Array);
export const plainData = v.custom<unknown>(isPlainData);

/** A Map, since the names are a game's own and may be any text. */
export function byName<Item extends v.GenericSchema>(
  item: Item,
): v.MapSchema<v.StringSchema<undefined>, Item, undefined> {
  return v.map(v.string(), item);
}
