import { COUCH, type View } from '../actions';
import { Screen } from './state';

/** Sets how many play at this machine. */
export function seat(world: View, count: number): void {
  world.resource(Screen).seat = 0;
  if (world.localPlayers.length === count) return;
  world.localPlayers.forEach((player) => world.removePlayer(player));
  (count === 2 ? COUCH : [{}]).forEach((options) => world.addPlayer(options));
}
