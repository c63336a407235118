import { defineGame } from 'tandem-engine';
import { effects, floatTarget } from 'tandem-engine/effects';

export default defineGame({ plugins: [effects()], assets: { heat: floatTarget({ width: 16, height: 16 }) } });
