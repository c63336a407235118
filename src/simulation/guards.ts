import { guardAdvice } from './advice-guard';
import { guardAssets } from './asset-guard';
import { guardDeterminism } from './determinism-guard';
import { guardRules, guardSharedState } from './local/guards';
import { guardNumbers } from './number-guard';
import type { Simulation } from './simulation';

/** Everything that development builds and tests watch for in a running game. */
export function guard(simulation: Simulation, report: (warning: string) => void): void {
  guardDeterminism(simulation, report);
  guardNumbers(simulation, report);
  guardAdvice(simulation, report);
  guardAssets(simulation);
  if (simulation.game.players) guardRules(simulation);
  if (simulation.local) guardSharedState(simulation.local);
}
