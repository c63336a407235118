export { browserStorage } from '../../app/extras/storage';
