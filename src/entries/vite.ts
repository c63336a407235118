export { type TandemOptions, tandem } from '../tooling/vite-plugin';
