import { serve } from 'tandem-engine/worker';

await new Promise((resolve) => setTimeout(resolve, 300));
serve({ capacity: 1 });
