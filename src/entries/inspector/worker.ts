export { allowInspector } from '../../devtools/inspector/worker/allow';
