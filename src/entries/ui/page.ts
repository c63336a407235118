export { pin, pins } from '../../app/extras/pins';
