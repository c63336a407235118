// The Vite plugin adds this to a worker in development.
export { allowHotReload } from '../../devtools/hot/worker';
