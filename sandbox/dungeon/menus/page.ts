import type { Entity } from 'tandem-engine';
import type { View } from '../actions';

export interface Page {
  /** Spawns it, and returns the parent of it all. */
  build(world: View): Entity;
  /** It is built anew whenever this changes. */
  dependsOn?(world: View): unknown;
  /** Whether the focus then stays where it was. */
  readonly keepsFocus?: boolean;
  /** Hears of its own buttons and slots, by their ids. */
  choose?(world: View, id: string): void;
  /** Runs in every tick in which it is shown. */
  update?(world: View): void;
}
