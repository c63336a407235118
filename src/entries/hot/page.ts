// The Vite plugin adds this to a page in development.
export { connectHotReload } from '../../devtools/hot/page';
