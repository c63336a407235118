import { type Entity, Velocity, Visibility, type World, math } from 'tandem-engine';
import { SheetSprite } from 'tandem-engine/sheets';
import { Bar } from 'tandem-engine/ui';
import { SWING_TIME } from '../rules/combat';
import { Bolt, Foe, Hero } from '../rules/state';
import { Look } from './looks';

/** Seconds for which a swing is drawn, and for which a caster glows before a spell. */
const [SLASH_TIME, WARNING_TIME] = [0.18, 0.5];

export function animateFigures(world: World): void {
  for (const figure of world.query(Look, Velocity)) {
    if (world.has(figure, Bolt)) continue;
    const { name, body } = world.get(figure, Look);
    const { x, y } = world.get(figure, Velocity);
    world.set(body!, SheetSprite, { clip: `${name}-${math.hypot(x, y) > 8 ? 'run' : 'idle'}` });
    if (world.has(figure, Hero)) animateHero(world, figure);
    else if (world.has(figure, Foe)) {
      const { stagger, reload } = world.get(figure, Foe);
      const flash = stagger ? 1 : Math.max(1 - reload / WARNING_TIME, 0) * 0.8;
      world.set(body!, SheetSprite, { flash, flashColor: stagger ? 'white' : '#d9a8ff' });
      if (!stagger && Math.abs(x) > 8) world.set(body!, SheetSprite, { flipX: x < 0 });
    } else world.set(body!, SheetSprite, { flipX: x <= 0 });
  }
}

function animateHero(world: World, hero: Entity): void {
  const { name, body, sword, gauge } = world.get(hero, Look);
  const { health, aim, swing, stagger, safe, tended } = world.get(hero, Hero);
  const flash = stagger ? 1 : 0;
  world.set(gauge!, Visibility, { visible: !health });
  world.set(gauge!, Bar, { value: tended });
  world.set(body!, SheetSprite, { flash, ...(health ? {} : { clip: `${name}-down` }) });
  if (Math.abs(math.cos(aim)) > 0.1) world.set(body!, SheetSprite, { flipX: math.cos(aim) < 0 });
  world.add(body!, Visibility({ opacity: health && safe % 0.2 > 0.1 ? 0.45 : 1 }));

  const time = SWING_TIME - swing;
  world.add(sword!, Visibility({ visible: time < SLASH_TIME }));
  world.set(sword!, SheetSprite, { time, speed: 0 });
  // It keeps the angle at which it began, though the hero may turn.
  if (time < 1.5 / world.tickRate) world.teleport(sword!, { y: 2, angle: aim });
}
