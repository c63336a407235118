export { pinElement, pinnedElements } from '../../app/extras/pins';
