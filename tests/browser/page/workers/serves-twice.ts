import { defineGame } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';

serve(defineGame({}));
try {
  serve(defineGame({}));
} catch (error) {
  postMessage({ refusal: error.message });
}
