import { resource } from 'tandem-engine';
import { playMusic, setLowPass } from 'tandem-engine/audio';
import type { View } from '../actions';
import { Quest } from '../rules/state';
import { phaseOf } from '../viewer';

const Heard = resource('Heard', { isMuffled: false, hasLost: false }, { side: 'local' });

export function chooseMusic(world: View): void {
  const { isKingAwake, isKingSlain } = world.resource(Quest);
  const heard = world.resource(Heard);
  const hasLost = phaseOf(world) === 'lost';
  playMusic(world, isKingAwake && !isKingSlain && !hasLost ? 'battle' : 'halls', { volume: 0.7 });
  const isMuffled = hasLost || !world.shared.timeScale;
  if (isMuffled !== heard.isMuffled) setLowPass(world, 'music', isMuffled ? 450 : null);
  if (hasLost && !heard.hasLost) world.playSound('lost');
  Object.assign(heard, { isMuffled, hasLost });
}
