export const MOVERS = 100_000;
export const POPULATION = 50_000;
/** How many are despawned, and how many spawned, in each tick. */
export const TURNOVER = 2000;
/** Room for the ids that rest between a despawn and their reuse. */
export const CHURN_CAPACITY = POPULATION + 4 * TURNOVER;
