export { accessibleUi } from '../../app/extras/accessible-ui';
export { pinElement, pinMarkedElements, pinnedElements } from '../../app/extras/pins';
