export { retryNotice } from '../../app/extras/retry-notice';
