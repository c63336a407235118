// The rules say only what each thing is. Its picture, light and shadow are local children of it.
import {
  Circle,
  type Entity,
  Layer,
  Rectangle,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  entity,
} from 'tandem-engine';
import { ShadowCaster } from 'tandem-engine/light';
import { SheetSprite } from 'tandem-engine/sheets';
import { Bar, Box } from 'tandem-engine/ui';
import { TENDING_TIME } from '../rules/heroes';
import { Chest, Door, Foe, Hero, Quest, Thing, kindOf } from '../rules/state';
import { addFire, addLight, glowing } from './lights';

export const HERO_COLORS = ['#4fe0cb', '#ffab40'];

/** On a thing: the name of what it wears, the parent of all that, and the parts that are animated. */
export const Look = component('Look', {
  name: '',
  root: entity(),
  body: entity(),
  sword: entity(),
  gauge: entity(),
});

/** A clip, or the start of the names of a figure's clips. */
function lookOf(world: World, thing: Entity): string {
  const kind = kindOf(world, thing);
  if (kind === 'hero') return `hero${world.get(thing, Hero).player}`;
  if (kind === 'chest' && world.get(thing, Chest).isOpen) return 'chest-open';
  if (kind === 'door' && world.get(thing, Door).key !== 'none') return `door-${world.get(thing, Door).key}`;
  return kind === 'hearth' && world.resource(Quest).isHearthLit ? 'hearth-lit' : kind;
}

/** Comparing names, in place of hearing events, keeps the picture right after a rollback or a load. */
export function dressThings(world: World): void {
  for (const thing of world.query(Thing)) {
    const name = lookOf(world, thing);
    const worn = world.has(thing, Look) ? world.get(thing, Look) : undefined;
    if (worn?.name === name) continue;
    if (worn?.root) world.despawn(worn.root);
    dress(world, thing, name);
  }
}

function dress(world: World, thing: Entity, name: string): void {
  const kind = kindOf(world, thing);
  const root = world.spawn(childOf(thing), Transform);
  const onRoot = childOf(root);
  const isFigure = kind === 'hero' || kind === 'keeper' || world.has(thing, Foe);
  const isFlat = ['torch', 'banner', 'bones'].includes(kind);
  const layer = ['bolt', 'ember', 'heart'].includes(kind)
    ? glowing
    : Layer({ name: isFlat ? 'decals' : 'actors' });
  const clip = isFigure ? `${name}-idle` : kind === 'hearth' ? kind : name;
  const y = kind === 'torch' || kind === 'banner' ? -4 : kind === 'door' ? -2 : 0;
  const body = world.spawn(onRoot, layer, Transform({ y }), SheetSprite({ sheet: 'figures', clip }));
  world.add(thing, Look({ name, root, body, sword: null, gauge: null }));
  if (!isFlat && kind !== 'door' && kind !== 'hearth') {
    const shade = Circle({ radius: kind === 'king' ? 11 : kind === 'pillar' ? 9 : 6, color: '#0d0a1870' });
    world.spawn(onRoot, Layer({ name: 'decals' }), Transform({ y: -4, scaleY: 0.4 }), shade);
  }

  const mark = (color: string, width: number, height: number): Entity =>
    world.spawn(onRoot, Layer({ name: 'chart' }), Transform({ z: 2 }), Rectangle({ color, width, height }));
  if (kind === 'hero') {
    addLight(world, root, '#ffe2b8', 85, 0.6);
    mark(HERO_COLORS[world.get(thing, Hero).player], 36, 36);
    world.set(thing, Look, {
      gauge: world.spawn(
        onRoot,
        glowing,
        Transform({ y: 14 }),
        Visibility,
        Bar({ color: '#ff8f9e', max: TENDING_TIME }),
        Box({ width: 18, height: 3 }),
      ),
      sword: world.spawn(
        onRoot,
        glowing,
        SheetSprite({ sheet: 'figures', clip: 'slash', anchorX: 0.1, anchorY: 0.5 }),
      ),
    });
  } else if (kind === 'torch') addFire(world, root, 'flame', 2, -11);
  else if (kind === 'brazier') addFire(world, root, 'fire', 4);
  else if (name === 'hearth-lit') addFire(world, root, 'blaze', 4);
  else if (kind === 'crystal') addLight(world, root, '#4fd0d0', 85, 0.75);
  else if (kind === 'keeper') addLight(world, root, '#ffc470', 50, 0.35);
  else if (kind === 'ember') addLight(world, root, '#ff9a40', 110, 1.8);
  else if (kind === 'bolt') addLight(world, root, '#b070ff', 36, 1.2);
  else if (kind === 'king') addLight(world, root, '#9a80ff', 70, 0.45);
  else if (kind === 'pillar') world.add(root, ShadowCaster({ radius: 5 }));
  else if (kind === 'door') {
    // The torches beside a doorway hardly reach into it.
    addLight(world, root, '#ffe2b8', 44, 0.5);
    if (name !== 'door') world.add(root, ShadowCaster({ width: 32, height: 14 }));
  }
}
