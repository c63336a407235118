declare const brand: unique symbol;

/** An entity's id, which is also its index in every column. Never 0. */
export type Entity = number & { readonly [brand]: 'Entity' };

/** A reference that never mistakes a later entity for its own; for nested data and messages. */
export type EntityRef = number & { readonly [brand]: 'EntityRef' };

/** What an entity column holds where it refers to nothing. */
export const NO_ENTITY = 0 as Entity;
