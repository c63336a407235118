import { defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';

/** A running game with little memory to allocate. */
export function smallSim(game = {}, options = {}) {
  return simulate(defineGame({ capacity: 256, ...game }), options);
}

export async function smallWorld(game = {}) {
  return (await smallSim(game)).world;
}
