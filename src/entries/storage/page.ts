export { storage } from '../../app/extras/storage';
