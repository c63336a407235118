export * from '../systems/pointing/components';
export { pointing } from '../systems/pointing/plugin';
export { pointableAt } from '../systems/pointing/topmost';
