import type { InputEvent, PlayerEvent } from '../../../frame/input';
import { Loaded } from '../../../frame/loaded';
import { clamp } from '../../../math/scalar';
import { applyEvent } from '../input/apply-input';
import { InputResource } from '../input/state';
import type { World } from '../world';
import { readCommand } from './commands';
import type { PlayerOptions } from './declarations';
import { PlayerJoined, PlayerLeft, type PlayerState, Roster, directionOf } from './player';

export const tellsOfLoad = (event: InputEvent): boolean =>
  event.type === 'message' && event.name === Loaded.name;

/** Whether the shared part takes this in, beside what its players do. */
export const concernsRules = (event: InputEvent): boolean => event.type === 'asset' || tellsOfLoad(event);

/** For the shared part. A replay may come from anywhere, so what this game could not have recorded is passed over. */
export function applyPlayerInput(
  world: World,
  options: Required<PlayerOptions>,
  events: readonly InputEvent[],
): void {
  for (const { pressed, released } of world.resource(Roster).list) {
    if (pressed.size) pressed.clear();
    if (released.size) released.clear();
  }
  for (const event of events) {
    if ('player' in event) applyPlayerEvent(world, options, event);
    else if (concernsRules(event)) applyEvent(world, world.resource(InputResource).state, event);
  }
}

function applyPlayerEvent(world: World, options: Required<PlayerOptions>, event: PlayerEvent): void {
  const { list } = world.resource(Roster);
  const player = list.find(({ index }) => index === event.player);
  if (!player) return void (event.type === 'join' && event.player < options.max && join(world, event));
  switch (event.type) {
    case 'join':
      player.name = event.name;
      return;
    case 'leave':
      list.splice(list.indexOf(player), 1);
      return world.emit(PlayerLeft, { player: player.index, name: player.name });
    case 'away':
      player.away = event.away;
      for (const action of [...player.levels.keys()]) setLevel(player, action, 0);
      return;
    case 'action':
      if (world.declaredActions.has(event.name)) setLevel(player, event.name, clamp(event.value, -1, 1));
      return;
    case 'value':
      if (options.values.some(({ name }) => name === event.name)) player.values.set(event.name, event.values);
      return;
    case 'command':
      return emitCommand(world, options, event);
  }
}

function join(world: World, { player: index, name }: PlayerEvent & { type: 'join' }): void {
  const { list } = world.resource(Roster);
  list.push({
    index,
    name,
    away: false,
    levels: new Map(),
    pressed: new Map(),
    released: new Set(),
    values: new Map(),
  });
  list.sort((a, b) => a.index - b.index);
  world.emit(PlayerJoined, { player: index, name });
}

function setLevel({ levels, pressed, released }: PlayerState, action: string, level: number): void {
  const [before, now] = [directionOf(levels.get(action)), directionOf(level)];
  if (level) levels.set(action, level);
  else levels.delete(action);
  if (before === now) return;
  if (before) released.add(action);
  if (now) pressed.set(action, now);
}

function emitCommand(
  world: World,
  { commands }: Required<PlayerOptions>,
  { player, name, json }: PlayerEvent & { type: 'command' },
): void {
  const command = commands.find((other) => other.name === name);
  try {
    if (command) world.storage.events.emit(name, { ...readCommand(command, json, world), player });
  } catch {
    // The sender and the server have both checked it, so only another version's replay gets here.
  }
}
