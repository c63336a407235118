import { alias } from '../../../scripts/site-config.js';

// Apart from the alias, these are the settings that the manual gives for a build.
export default {
  resolve: { alias },
  worker: { format: 'es', rolldownOptions: { output: { keepNames: true } } },
};
