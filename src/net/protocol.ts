// What a client and a server say to each other: CBOR arrays, which begin with the number of their kind.
import { decode, encode } from 'cborg';
import * as v from 'valibot';
import { type InputEvent, PAD_STEPS } from '../frame/input';
import type { Simulation } from '../simulation/simulation';
import { MAX_PLAYERS } from '../systems/core/players/declarations';

export const PROTOCOL_VERSION = 1;

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const finite = v.pipe(v.number(), v.finite());
const seat = v.pipe(whole, v.maxValue(MAX_PLAYERS - 1));
const bySlot = <S extends v.GenericSchema>(item: S): v.GenericSchema<(v.InferOutput<S> | null)[]> =>
  v.pipe(v.array(v.nullable(item)), v.maxLength(MAX_PLAYERS));
const events = v.array(v.unknown());

const TO_SERVER = {
  /** Events for a tick. */
  input: [whole, events],
  /** The client's clock, to be sent back. */
  ping: [finite],
  /** The names of the players at the client's machine, by their index there. */
  players: [bySlot(v.string())],
  /** A lazy asset has loaded, with this fingerprint. */
  have: [whole, whole],
  /** Asks for a snapshot, because the check of this tick failed, or with 0 for another reason. */
  repair: [whole],
  leave: [],
} as const;

const TO_CLIENT = {
  /** Every tick up to this one is closed. It has these events, and those since the last such message had none. */
  tick: [whole, events],
  check: [whole, v.string()],
  pong: [finite],
  /** The state after a tick: the lazy assets that it uses, its size, and its bytes deflated. */
  state: [whole, v.array(whole), v.pipe(whole, v.maxValue(512e6)), v.instance(Uint8Array<ArrayBufferLike>)],
  /** What a check of that tick was made of. */
  parts: [whole, v.array(v.tuple([v.string(), whole]))],
  /** The seat of each of the client's players, and whether the match has begun. */
  seats: [bySlot(seat), v.boolean()],
  end: [v.string()],
} as const;

const EVENTS = {
  join: [seat, v.string()],
  leave: [seat],
  away: [seat, v.boolean()],
  action: [seat, whole, v.pipe(v.number(), v.integer(), v.minValue(-PAD_STEPS), v.maxValue(PAD_STEPS))],
  value: [
    seat,
    whole,
    v.array(
      v.pipe(
        finite,
        v.check((number) => Math.fround(number) === number),
      ),
    ),
  ],
  command: [seat, whole, v.string()],
  asset: [whole, v.boolean()],
} as const;

type Kinds = Record<string, readonly v.GenericSchema[]>;
type Outputs<S> = { -readonly [I in keyof S]: S[I] extends v.GenericSchema ? v.InferOutput<S[I]> : never };
type MessageOf<K extends Kinds> = { [Kind in keyof K]: [Kind, ...Outputs<K[Kind]>] }[keyof K];
export type ToServer = MessageOf<typeof TO_SERVER>;
export type ToClient = MessageOf<typeof TO_CLIENT>;

/** Swaps a message's kind for its number, and back. */
class Tagger<K extends Kinds> {
  private readonly kinds: string[];
  private readonly schemas: v.GenericSchema[];

  constructor(table: K) {
    this.kinds = Object.keys(table);
    this.schemas = Object.values(table).map((fields, kind) => v.strictTuple([v.literal(kind), ...fields]));
  }

  pack([kind, ...fields]: MessageOf<K>): unknown[] {
    return [this.kinds.indexOf(kind as string), ...fields];
  }

  unpack(packed: unknown): MessageOf<K> {
    const schema = Array.isArray(packed) && typeof packed[0] === 'number' && this.schemas[packed[0]];
    if (!schema || !v.is(schema, packed)) throw new Error('a message was not of a known shape');
    return [this.kinds[packed[0]], ...packed.slice(1)] as MessageOf<K>;
  }

  readonly encode = (message: MessageOf<K>): Uint8Array => encode(this.pack(message));

  /** It throws on anything but a well-formed message. */
  readonly decode = (bytes: Uint8Array): MessageOf<K> => this.unpack(decode(bytes));
}

export const toServer = new Tagger(TO_SERVER);
export const toClient = new Tagger(TO_CLIENT);
const eventTagger = new Tagger(EVENTS);

/** Writes events with numbers in place of the game's names. Both ends have the same game, and so the same numbers. */
export class EventCodec {
  private readonly names: Record<'action' | 'value' | 'command' | 'asset', readonly string[]>;
  private readonly valueLengths: readonly number[];

  constructor({ game, world }: Simulation) {
    const { values, commands } = game.players!;
    this.names = {
      action: [...world.declaredActions.keys()],
      value: values.map(({ name }) => name),
      command: commands.map(({ name }) => name),
      asset: world.assets.declared.map(([name]) => name),
    };
    this.valueLengths = values.map(({ initial }) => Object.keys(initial).length);
  }

  readonly pack = (event: InputEvent): unknown[] => eventTagger.pack(this.toTuple(event));

  readonly unpack = (packed: unknown): InputEvent => {
    const event = eventTagger.unpack(packed);
    switch (event[0]) {
      case 'join':
        return { type: 'join', player: event[1], name: event[2] };
      case 'leave':
        return { type: 'leave', player: event[1] };
      case 'away':
        return { type: 'away', player: event[1], away: event[2] };
      case 'action':
        return {
          type: 'action',
          player: event[1],
          name: this.nameOf('action', event[2]),
          value: event[3] / PAD_STEPS + 0,
        };
      case 'value':
        if (event[3].length !== this.valueLengths[event[2]])
          throw new Error('a value was not one of the game’s');
        // Adding 0 turns -0, which would be passed on as 0, into that.
        return {
          type: 'value',
          player: event[1],
          name: this.nameOf('value', event[2]),
          values: event[3].map((number) => number + 0),
        };
      case 'command':
        return { type: 'command', player: event[1], name: this.nameOf('command', event[2]), json: event[3] };
      case 'asset':
        return { type: 'asset', name: this.nameOf('asset', event[1]), failed: event[2] };
    }
  };

  nameOf(kind: keyof EventCodec['names'], index: number): string {
    if (index < this.names[kind].length) return this.names[kind][index];
    throw new Error(`the game has no ${kind} number ${index}`);
  }

  indexOf(kind: keyof EventCodec['names'], name: string): number {
    return this.names[kind].indexOf(name);
  }

  private toTuple(event: InputEvent): MessageOf<typeof EVENTS> {
    switch (event.type) {
      case 'join':
        return ['join', event.player, event.name];
      case 'leave':
        return ['leave', event.player];
      case 'away':
        return ['away', event.player, event.away];
      case 'action':
        return ['action', event.player, this.indexOf('action', event.name), event.value * PAD_STEPS];
      case 'value':
        return ['value', event.player, this.indexOf('value', event.name), event.values];
      case 'command':
        return ['command', event.player, this.indexOf('command', event.name), event.json];
      case 'asset':
        return ['asset', this.indexOf('asset', event.name), event.failed];
      default:
        throw new Error(`A ${event.type} event is not for the rules.`);
    }
  }
}
