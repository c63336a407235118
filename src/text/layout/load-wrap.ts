// What drawing imports on demand. measureText imports ./wrap itself, and a module cannot be split off both ways.
export { wrap } from './wrap';
