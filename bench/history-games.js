export { simulate } from 'tandem-engine/testing';
export { default as pong } from '../sandbox/pong/game';
export { default as stress } from '../sandbox/stress/game';
