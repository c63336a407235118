export { licenseNotices } from '../tooling/license-notices';
export { type TandemOptions, tandem } from '../tooling/vite-plugin';
