// Where tooltips are drawn.
import type { Entity } from '../../ecs/entity';
import { clamp } from '../../math/scalar';
import { onCanvas } from '../pointing/place';
import { meet, viewsOf } from '../pointing/view';
import { measureText } from '../text/measure';
import { Text } from '../text/text';
import { ForCamera } from '../core/camera/for-camera';
import { layerOf } from '../core/transform/ancestors';
import { Layer, Visibility, layerIndex } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { LayoutSize } from './boxes';
import { Brush } from './brush';
import { withAlpha } from './colors';
import { hostOf, screenOf } from './screens';
import { Theme, packedTheme } from './theme';
import { Bubble, Tooltip } from './tooltips';
import { controlAt } from './widgets';

// In UI units.
const MAX_WIDTH = 280;
const PADDING = 10;
/** From the box that it explains, and from the screen's edges. */
const MARGIN = 8;
/** Its text's size, as a share of the theme's. */
const SMALL = 0.85;

export function placeBubbles(world: World): void {
  for (const bubble of world.query(Bubble)) {
    const { target, label, isDue } = world.get(bubble, Bubble);
    if (target && label && isDue) place(world, bubble, label, target);
  }
}

function place(world: World, bubble: Entity, label: Entity, target: Entity): void {
  const views = viewsOf(world);
  const cameras = views.map(({ camera }) => camera).reverse();
  const own = layerOf(world, target);
  const layer = world.layers[own].space === 'screen' ? own : layerIndex(world.layers, 'ui');
  const [seenBy, host] = [own, layer].map((on) =>
    views.find(({ camera }) => camera === hostOf(world, cameras, target, on))!,
  );
  const screen = screenOf(world, host.camera);

  const { font, fontSize } = world.resource(Theme);
  const { text, spans } = world.get(target, Tooltip);
  const size = fontSize * SMALL;
  const maxWidth = Math.max(Math.min(MAX_WIDTH, screen.width - 2 * MARGIN) - 2 * PADDING, size);
  const metrics = measureText(world, { text, spans, font, size, maxWidth });
  const [width, height] = [metrics.width + 2 * PADDING, metrics.height + 2 * PADDING];
  const shrink = Math.min(1, screen.height / (height + 2 * MARGIN));

  const beside = controlAt(world, target);
  const box = world.get(beside, LayoutSize);
  const [lower, upper] = [-0.5, 0.5].map((side) => {
    const at = onCanvas(world, seenBy, beside, { x: 0, y: side * box.height });
    const { x, y } = meet(host.ray(at, layer), 0, { x: 0, y: 0 });
    return { x: (x - screen.x) / screen.unit, y: (y - screen.y) / screen.unit };
  });
  const reachX = Math.max((screen.width - width * shrink) / 2 - MARGIN, 0);
  const reachY = Math.max((screen.height - height * shrink) / 2 - MARGIN, 0);
  const away = MARGIN + (height * shrink) / 2;
  const [above, below] = [upper.y + away, lower.y - away];
  // Above by preference, where no finger or cursor covers it.
  const y = above <= reachY || above - reachY <= -reachY - below ? above : below;
  const scale = screen.unit * shrink;
  world.set(bubble, Transform, {
    x: (clamp(upper.x, -reachX, reachX) || 0) * screen.unit + screen.x,
    y: (clamp(y, -reachY, reachY) || 0) * screen.unit + screen.y,
    scaleX: scale,
    scaleY: scale,
  });
  world.set(bubble, Layer, { name: world.layers[layer].name });
  if (cameras.length > 1) world.add(bubble, ForCamera({ camera: host.camera.entity }));
  if (!world.get(bubble, Visibility).visible) world.skipGlide(bubble);
  world.set(bubble, Visibility, { visible: true });

  const theme = packedTheme(world);
  const brush = new Brush(world).sized(width, height, theme.radius);
  brush.skinned(target, ['tooltip']).shape(bubble, withAlpha(theme.track, 1), 1, theme.mutedText);
  brush.text(label, text, 0.5, theme.text, SMALL);
  world.set(label, Text, { spans, maxWidth });
}
