export { serve } from '../workers/serve';
