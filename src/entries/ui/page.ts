export { pinElement, pinMarkedElements, pinnedElements } from '../../app/extras/pins';
