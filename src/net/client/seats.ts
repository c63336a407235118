import type { PlayerEvent } from '../../frame/input';
import { type LocalPlayer, type Told, cleanName } from '../../simulation/local/local-player';
import type { LocalWorld } from '../../simulation/local/local-world';
import { SEAT_CHANGES_PER_SECOND } from '../limits';
import type { Connection } from './connection';

/** Asks the server for a seat for each player at this machine, and gathers what those who have one do. */
export class Seats {
  /** By a player's index at this machine. */
  granted: readonly (number | null)[] = [];
  private readonly told = new WeakMap<LocalPlayer, Told & { readonly seat: number }>();
  /** The players that the server knows of, and their names. */
  private asked: (LocalPlayer | undefined)[] = [];
  private askedNames = '';
  private askedAt = -Infinity;

  constructor(
    private readonly world: LocalWorld,
    private readonly connection: Connection,
    private readonly spectates: boolean,
  ) {}

  /** For a new connection. The server has let go of all that the players held. */
  reset(): void {
    for (const player of this.world.localPlayers) this.told.delete(player);
    this.askedNames = '';
  }

  /** `now` is in milliseconds. With `counts` false, what the players do is thrown away. */
  takeEvents(now: number, counts: boolean): PlayerEvent[] {
    this.ask(now);
    return this.world.localPlayers.flatMap((player) => {
      const seat = (this.asked[player.index] === player ? this.granted[player.index] : null) ?? undefined;
      player.seat = seat;
      if (seat === undefined || !counts) return player.takeEvents(undefined);
      if (this.told.get(player)?.seat !== seat)
        this.told.set(player, { seat, levels: new Map(), values: new Map() });
      const told = this.told.get(player)!;
      const events = player.takeEvents(told);
      for (const event of events) {
        if (event.type === 'action') told.levels.set(event.name, event.value);
        else if (event.type === 'value') told.values.set(event.name, event.values);
      }
      return events;
    });
  }

  private ask(now: number): void {
    if (this.connection.state !== 'open' || now - this.askedAt < 1000 / SEAT_CHANGES_PER_SECOND) return;
    const present = this.spectates ? [] : this.world.localPlayers;
    const length = (present.at(-1)?.index ?? -1) + 1;
    // One who has taken another's index waits until the server has heard that the other has gone.
    const players = Array.from({ length }, (_, slot) =>
      present.find((player) => player.index === slot && (this.asked[slot] ?? player) === player),
    );
    const names = players.map((player) => (player ? cleanName(player.name) : null));
    if (JSON.stringify(names) === this.askedNames) return;
    Object.assign(this, { asked: players, askedNames: JSON.stringify(names), askedAt: now });
    this.connection.send(['players', names]);
  }
}
