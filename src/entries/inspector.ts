export { type Inspector, openInspector, toggleInspector } from '../devtools/inspector/page/inspector';
