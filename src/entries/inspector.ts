export { type Inspector, openInspector, toggleInspector } from '../devtools/inspector/page/inspector';
export { offerInspector } from '../devtools/inspector/page/offer';
