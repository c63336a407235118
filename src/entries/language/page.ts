export { browserLanguages } from '../../app/extras/language';
