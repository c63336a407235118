import { serve } from 'tandem-engine/worker';
import game from './game';

serve(game);
