import { isEqualData } from '../../ecs/plain-data';
import type { Inputs, Schema } from '../../ecs/schema';
import { checkOptions, describe, unknownName, usageError } from '../../errors';
import { PAD_STEPS, type PlayerEvent } from '../../frame/input';
import type { Input } from '../../systems/core/input/input';
import { readCommand } from '../../systems/core/players/commands';
import type { Command, PlayerOptions, PlayerValue } from '../../systems/core/players/declarations';
import { type Player, type PlayerState, directionOf } from '../../systems/core/players/player';
import type { World } from '../../systems/core/world';
import type { LocalPlayerOptions } from './options';
import { SeatInput } from './seat-input';

const MAX_NAME_LENGTH = 24;
/** For each player in a tick, and on average in a second. A server allows as many. */
export const [COMMAND_BURST, COMMANDS_PER_SECOND] = [60, 30];

/** A name without what could break or turn round the text about it. */
export function cleanName(name: string): string {
  const visible = name
    .slice(0, 8 * MAX_NAME_LENGTH)
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '');
  return [...visible.trim()].slice(0, MAX_NAME_LENGTH).join('').trim();
}

/** What the rules have been told of a player, or are about to be. */
export type Told = Pick<PlayerState, 'levels' | 'values'>;

/** A player at this machine, through whom local code reaches the rules. */
export class LocalPlayer<Action extends string = string> {
  /** What the others see, cut to 24 characters. It may be changed at any time. */
  name: string;
  /** @internal Their index among the match's players. */
  seat: number | undefined;
  /** @internal */
  readonly devices: SeatInput<Action>;
  private readonly values = new Map<string, number[]>();
  private readonly commands: { name: string; json: string }[] = [];
  private allowance = COMMAND_BURST;

  /** @internal */
  constructor(
    private readonly world: World<Action>,
    private readonly declared: Required<PlayerOptions>,
    /** Their number at this machine, from 0, which `ForPlayer` takes. Online it is not their `player.index`. */
    readonly index: number,
    /** @internal */
    readonly seatOptions: LocalPlayerOptions,
  ) {
    checkOptions('player', seatOptions, ['name', 'keyboard', 'pointer', 'pad', 'actions']);
    this.name = seatOptions.name ?? '';
    this.devices = new SeatInput(world, index, seatOptions);
  }

  /** Their own actions and bindings, with those of the local part. `drive` presses an action for a bot. */
  get input(): Input<Action> {
    return this.devices;
  }

  /** Who they are to the rules, once they have joined. A spectator has none. */
  get player(): Player<Action> | undefined {
    return this.world.players.find(({ index }) => index === this.seat);
  }

  /** Sets a declared value, which then holds until it is set again. Its numbers keep about 7 significant digits. */
  set<Key extends string>(value: PlayerValue<Key>, numbers: Readonly<Record<NoInfer<Key>, number>>): void {
    const { name, initial } = this.find('values', value) as PlayerValue<Key>;
    const rounded = (Object.keys(initial) as Key[]).map((key) => {
      if (typeof numbers[key] === 'number' && Number.isFinite(Math.fround(numbers[key])))
        return Math.fround(numbers[key]) + 0;
      throw usageError(`The ${key} of the value ${name} is ${describe(numbers[key])}. Give a finite number.`);
    });
    this.values.set(name, rounded);
  }

  /** Sends a declared command, which the rules hear once. Without a seat or a connection, it is dropped. */
  send<S extends Schema>(command: Command<S>, fields: NoInfer<Inputs<S>> = {}): void {
    const { name } = this.find('commands', command);
    const json = JSON.stringify(fields, function (this: Record<string, unknown>, key, value: unknown) {
      if (value === undefined || isJson(this[key])) return value;
      throw usageError(
        `${name}.${key} is ${describe(this[key])}, which JSON cannot hold. Send finite numbers, text, arrays and plain objects.`,
      );
    });
    readCommand(command, json, this.world);
    if (--this.allowance < 0) {
      throw usageError(
        `The player sends over ${COMMANDS_PER_SECOND} commands a second. Use a playerValue() for what changes all the time.`,
      );
    }
    this.commands.push({ name, json });
  }

  /** @internal What the player has done since the last tick, as changes from what the rules have been `told`. */
  takeEvents(told: Told | undefined): PlayerEvent[] {
    const { seat: player, world, devices } = this;
    const commands = this.commands.splice(0);
    this.allowance = Math.min(this.allowance + COMMANDS_PER_SECOND / world.tickRate, COMMAND_BURST);
    if (player === undefined || !told) return [];

    const events: PlayerEvent[] = [];
    for (const name of world.shared.declaredActions.keys()) {
      let level = told.levels.get(name) ?? 0;
      const moveTo = (value: number): void => {
        if (value !== level) events.push({ type: 'action', player, name, value: (level = value) });
      };
      // Towards 0, so that rounding never makes a press.
      const now = Math.trunc(devices.axis(name as Action) * PAD_STEPS) / PAD_STEPS + 0;
      const pressed = devices.justMoved(name as Action);
      if (pressed && directionOf(level) === pressed) moveTo(0);
      if (pressed && directionOf(now) !== pressed) moveTo(pressed);
      moveTo(now);
    }
    for (const [name, values] of this.values) {
      if (!isEqualData(values, told.values.get(name))) events.push({ type: 'value', player, name, values });
    }
    for (const command of commands) events.push({ type: 'command', player, ...command });
    return events;
  }

  private find(kind: 'values' | 'commands', wanted: { readonly name: string }): { readonly name: string } {
    const declared: readonly { readonly name: string }[] = this.declared[kind];
    const found = declared.find(({ name }) => name === wanted?.name);
    if (found) return found;
    throw unknownName(
      `entry of \`players.${kind}\``,
      wanted?.name,
      declared.map(({ name }) => name),
    );
  }
}

function isJson(value: unknown): boolean {
  if (typeof value !== 'object')
    return ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  return (
    value === null ||
    Array.isArray(value) ||
    Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null
  );
}
