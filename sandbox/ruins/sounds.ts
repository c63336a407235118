import { type Entity, type LocalWorld, resource } from 'tandem-engine';
import { AnimationEvent, type Vec3, playSoundAt } from 'tandem-engine/3d';
import { Crate, Crumbled, Gate, GateOpened, Hero, Quest, Struck, Swung } from './state';

/** Metres. The camera hears, and is about this far from its hero. */
const NEAR = 7;

const Heard = resource('Heard', { outcome: 'playing' }, { side: 'local' });

export function playSounds(world: LocalWorld): void {
  const play = (sound: string, source: Entity | Vec3): void => {
    // A rollback may have taken away the entity of an event.
    if (typeof source === 'number' && !world.isAlive(source)) return;
    playSoundAt(world, source, sound, { near: NEAR, pitch: world.random.range(0.94, 1.06) });
  };
  for (const { entity } of world.events(AnimationEvent)) play('step', entity);
  for (const { entity } of world.events(Swung)) play('swing', entity);
  for (const { entity, point } of world.events(Struck))
    play(world.has(entity, Crate) ? 'knock' : world.has(entity, Hero) ? 'hurt' : 'clang', point);
  for (const { point } of world.events(Crumbled)) play('crumble', point);
  if (world.events(GateOpened).length) play('gate', world.single(Gate));

  const [{ outcome }, heard] = [world.resource(Quest), world.resource(Heard)];
  if (outcome !== heard.outcome && outcome !== 'playing') world.playSound(outcome);
  heard.outcome = outcome;
}
