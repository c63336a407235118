/** What a plugin's `reconcile` may ask of the load that is under way. */
export interface Load {
  /**
   * Says that the state uses something that the game no longer has, in words that go on from "it uses". This throws for a
   * player's save. For a hot reload or a replay it returns, and the plugin should then drop the thing.
   */
  refuse(what: string): void;
  /** Like `refuse`, with whole sentences that say what is wrong and what to do. */
  fail(problem: string): void;
  /** Runs `work`, undoes what it did to the world, and returns its result. Nested data must then be read again. */
  tryOut<Result>(work: () => Result): Result;
  /**
   * Runs the game's `setup` and every plugin's `rehearse`, each with a few ticks after it, and then undoes what they did to the world. What they have
   * noted in `world.local` stays, so a plugin can learn of functions that no save holds. Nested data that was read before
   * the call must be read again.
   */
  rehearse(): void;
}
