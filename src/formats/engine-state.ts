import * as v from 'valibot';
import { finite, viewport } from './shapes';

const place = v.object({ x: finite, y: finite });
const amounts = v.map(v.string(), finite);
const names = v.set(v.string());
const Pointer = v.object({ id: finite, canvasX: finite, canvasY: finite, buttons: finite });

/** What an earlier engine did not write takes its default. */
const Controls = v.partial(
  v.object({
    held: names,
    pads: v.map(finite, amounts),
    down: amounts,
    pressed: amounts,
    released: names,
    muted: names,
    driven: amounts,
    drivers: v.map(v.string(), v.array(finite)),
    pressedControls: v.array(v.string()),
    pointers: v.array(Pointer),
    pointer: Pointer,
    text: v.string(),
    wheel: place,
    motion: place,
    viewport: v.object(viewport),
  }),
);

const holding = (schema: v.GenericSchema): v.GenericSchema =>
  v.optional(v.object({ type: v.literal('data'), names: v.optional(v.never()), values: v.tuple([schema]) }));

/** The resource fields that the engine reads outside any system, where a wrong shape would have no name. */
export const ENGINE_FIELDS = [
  [
    'Input',
    'state',
    holding(
      v.pipe(
        Controls,
        v.check((state) => !Object.values<unknown>(state).includes(undefined)),
      ),
    ),
  ],
  [
    'AssetStatuses',
    'changed',
    holding(v.map(v.string(), v.picklist(['unloaded', 'loading', 'ready', 'failed']))),
  ],
] as const;
