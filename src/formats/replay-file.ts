import * as v from 'valibot';
import { PAD_AXES, PAD_BUTTONS } from '../frame/controls';
import type { InputEvent } from '../frame/input';
import { MAX_EDITS, type Recording } from '../frame/recording';
import { toCbor } from './cbor';
import { type FileBytes, damaged, isPlainData, pack, parse, unpack } from './container';
import { byName, engineVersion, finite, plainData, tick, tickRate, viewport, whole, words } from './shapes';

const place = { x: finite, y: finite };
const ofPlayer = { player: whole, name: v.string() };

const Event = v.variant('type', [
  v.object({ type: v.literal('key'), code: v.string(), down: v.boolean() }),
  v.object({ type: v.literal('text'), text: v.string() }),
  v.object({
    type: v.literal('pointer'),
    id: finite,
    kind: v.picklist(['mouse', 'touch', 'pen']),
    ...place,
    buttons: whole,
  }),
  v.object({ type: v.literal('pointerGone'), id: finite }),
  v.object({ type: v.literal('pointerLock'), locked: v.boolean() }),
  v.object({ type: v.picklist(['motion', 'wheel']), ...place }),
  v.object({
    type: v.literal('pad'),
    pad: whole,
    control: v.picklist([...PAD_BUTTONS, ...PAD_AXES]),
    value: finite,
  }),
  v.object({ type: v.literal('padConnection'), pad: whole, connected: v.boolean() }),
  v.object({ type: v.literal('viewport'), ...viewport }),
  v.object({ type: v.literal('message'), name: v.string(), payload: plainData }),
  v.object({ type: v.literal('asset'), name: v.string(), failed: v.boolean() }),
  v.object({ type: v.literal('join'), ...ofPlayer }),
  v.object({ type: v.literal('leave'), player: whole }),
  v.object({ type: v.literal('away'), player: whole, away: v.boolean() }),
  v.object({ type: v.literal('action'), ...ofPlayer, value: finite }),
  v.object({ type: v.literal('value'), ...ofPlayer, values: v.array(finite) }),
  v.object({ type: v.literal('command'), ...ofPlayer, json: v.string() }),
]);

const Edit = v.object({
  tick,
  entity: v.nullable(whole),
  table: v.string(),
  field: v.string(),
  value: plainData,
});

const Replay = v.object({
  engine: engineVersion,
  identity: v.optional(v.object({ name: v.string(), vocabulary: v.array(v.string()) })),
  seed: v.union([v.number(), v.string()]),
  params: v.custom<object>((value) => typeof value === 'object' && !!value && isPlainData(value)),
  viewport: v.object(viewport),
  tickRate,
  online: v.optional(v.literal(true)),
  base: v.optional(v.custom<Uint8Array>((value) => value instanceof Uint8Array)),
  start: tick,
  end: tick,
  gaps: v.array(tick),
  events: v.array(Event),
  edits: v.optional(v.pipe(v.array(Edit), v.maxLength(MAX_EDITS))),
  parts: v.array(
    v.object({
      kind: v.picklist(['world', 'component', 'resource']),
      name: v.string(),
      fields: v.array(v.string()),
    }),
  ),
  checks: v.array(v.tuple([tick, words])),
  game: byName(whole),
  assets: byName(whole),
});

/** A copy without the messages that the game refused, which the page's log still holds. */
export function copyRecording(recording: Recording): Recording {
  const kept = recording.events.map((event) => event.type !== 'message' || isPlainData(event.payload));
  return {
    ...recording,
    events: recording.events.filter((_, i) => kept[i]),
    ticks: recording.ticks.filter((_, i) => kept[i]),
    checks: [...recording.checks],
    parts: [...recording.parts],
    assets: { ...recording.assets },
  };
}

export function encodeReplay(recording: Recording): Promise<Uint8Array<ArrayBuffer>> {
  const { ticks, checks, game, assets, base, identity, edits, ...rest } = copyRecording(recording);
  const file: v.InferInput<typeof Replay> = {
    ...rest,
    ...(base && { base }),
    ...(identity && { identity }),
    ...(!!edits?.length && { edits: [...edits] }),
    // Small, similar numbers compress far better than the ticks themselves.
    gaps: ticks.map((at, i) => at - (ticks[i - 1] ?? rest.start)),
    checks: checks.map((check) => [check.tick, check.hashes]),
    game: new Map(Object.entries(game)),
    assets: new Map(Object.entries(assets)),
  };
  return pack('replay', toCbor(file));
}

export async function decodeReplay(file: FileBytes, maxBytes?: number): Promise<Recording> {
  const { gaps, checks, events, game, assets, ...rest } = parse(
    'replay',
    Replay,
    await unpack('replay', file, maxBytes),
  );
  const { start, end, base, edits = [] } = rest;
  let last = start;
  const ticks = gaps.map((gap) => (last += gap));
  const inOrder = checks.every(([at], i) => at > (checks[i - 1]?.[0] ?? start - 1) && at <= end);
  const inRange = edits.every(({ tick: at }) => at >= start && at <= end);
  if (
    gaps.length !== events.length ||
    gaps[0] === 0 ||
    last > end ||
    !inOrder ||
    !inRange ||
    (start && !base)
  ) {
    throw damaged('replay', 'its ticks do not fit together');
  }
  return {
    ...rest,
    ticks,
    events: events as InputEvent[],
    checks: checks.map(([at, hashes]) => ({ tick: at, hashes })),
    game: Object.fromEntries(game),
    assets: Object.fromEntries(assets),
  };
}
