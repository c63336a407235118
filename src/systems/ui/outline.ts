// Describes the UI to the page, for screen readers and the Tab key.
import type { Entity } from '../../ecs/entity';
import { isEqualData } from '../../ecs/plain-data';
import { type OutlineNode, UiOutline } from '../../frame/features/outline';
import { controlsOf } from '../core/input/actions';
import { Reveal } from '../text/reveal';
import { Text } from '../text/text';
import type { ExtractorType } from '../core/extraction/scene';
import { isShown, layerOf } from '../core/transform/ancestors';
import type { World } from '../core/world';
import { Box, Menu, Parts } from './boxes';
import { carryAround } from './carried';
import { boxesIn } from './children';
import { activeMenu, isCovered, stopsIn } from './focus';
import { Image } from './image';
import { layoutCount } from './layout';
import { Tooltip, tooltipOf } from './tooltips';
import { isListening, usersOf } from './users';
import {
  Bar,
  Label,
  Pinned,
  Rebind,
  Slider,
  ItemSlot,
  Toggle,
  UiState,
  controlOf,
  isEnabled,
} from './widgets';

/** Sends what has changed, so that the page does nothing for UI that is still. */
export const outlineReporter: ExtractorType = {
  create({ world }) {
    let [seen, restores, wholeFrames] = ['', -1, 0];
    let known = new Map<number, OutlineNode>();
    let knownState: unknown;
    return {
      endFrame() {
        // The page drops the messages of a rewind's frames, so the one after them tells everything too.
        wholeFrames = world.restores === restores ? Math.max(wholeFrames - 1, 0) : 2;
        restores = world.restores;
        const now = `${layoutCount(world)} ${world.table(Box).version}`;
        if (now === seen && !wholeFrames) return;
        seen = now;
        const { nodes, ...state } = outlineOf(world);
        const changed = nodes.filter((node) => wholeFrames || !isEqualData(node, known.get(node.id)));
        const before = [...known.keys()];
        const isSameOrder =
          !wholeFrames && before.length === nodes.length && nodes.every(({ id }, i) => id === before[i]);
        known = new Map(nodes.map((node) => [node.id, node]));
        if (isSameOrder && !changed.length && isEqualData(state, knownState)) return;
        knownState = state;
        world.send(UiOutline, { ...state, changed, order: isSameOrder ? null : [...known.keys()] });
      },
    };
  },
};

function outlineOf(world: World): {
  nodes: OutlineNode[];
  focus: number | null;
  byKeys: boolean;
  takesTab: boolean;
} {
  const users = usersOf(world);
  const menu = users.map((user) => activeMenu(world, user)).find(Boolean);
  const tabStops = new Set(menu ? stopsIn(world, menu) : []);
  const boxes = world.table(Box);
  const { spawnOrder } = world.entities;
  // Name tags and the like are part of the game's picture.
  const isUi = (box: Entity): boolean =>
    world.has(box, Menu) || world.layers[layerOf(world, box)].space === 'screen';
  const roots = world
    .query(Box)
    .filter((box) => !boxes.has(world.hierarchy.parent[box]) && isUi(box) && isShown(world, box))
    .sort((a, b) => spawnOrder[a] - spawnOrder[b]);
  const nodes: OutlineNode[] = [];
  const visit = (box: Entity, group: number | null, covered: boolean): void => {
    if (covered && world.has(box, Menu)) covered = isCovered(world, box);
    const fields = covered ? undefined : describeBox(world, box, tabStops.has(box));
    const id = world.ref(box);
    if (fields)
      nodes.push({ ...fields, id, group, isStop: tabStops.has(box), description: tooltipText(world, box) });
    if (fields && fields.role !== 'dialog') return;
    for (const child of boxesIn(world, box)) visit(child, fields ? id : group, covered);
  };
  for (const root of roots) visit(root, null, isCovered(world, root));
  const focus = menu && world.get(menu, Menu).focus;
  const usesTab = [world.input, ...world.input.players].some((input) =>
    [...(input?.bindings.values() ?? [])].some((binding) => controlsOf(binding).includes('Tab')),
  );
  return {
    nodes,
    focus: focus && tabStops.has(focus) ? world.ref(focus) : null,
    byKeys: world.resource(UiState).showsFocus,
    takesTab: usesTab || users.some((user) => isListening(world, user)),
  };
}

type Fields = Omit<OutlineNode, 'id' | 'group' | 'isStop' | 'description'>;

function describeBox(world: World, e: Entity, isStop: boolean): Fields | undefined {
  if (world.has(e, Menu)) return { role: 'dialog', name: wordsIn(world, e, true)[0] ?? '' };
  if (world.has(e, Bar)) {
    const { id, value, max } = world.get(e, Bar);
    return { role: 'progressbar', name: id, range: [value, 0, max] };
  }
  const control = controlOf(world, e);
  if (!control && !isStop) {
    const name = ownWords(world, e);
    if (!name) return undefined;
    return { role: world.has(e, Image) ? 'img' : 'text', name, isLive: world.has(e, Reveal) };
  }
  const common = {
    name: wordsIn(world, e).join(' ') || (control?.id[e] ?? ''),
    disabled: !!control && !isEnabled(world, e),
  };
  if (world.has(e, Toggle)) return { ...common, role: 'switch', isOn: world.get(e, Toggle).value };
  if (world.has(e, Slider)) {
    const { value, min, max } = world.get(e, Slider);
    return { ...common, role: 'slider', range: [value, min, max] };
  }
  if (world.has(e, Pinned)) return { ...common, role: 'button', pinned: control!.id[e] };
  const carry = carryAround(world, e);
  return { ...common, role: 'button', ...(carry && { isOn: world.deref(carry.origin) === e }) };
}

function spelt({ text, spans }: { text: string; spans: readonly { text: string }[] }): string {
  return text + spans.map((span) => span.text).join('');
}

function ownWords(world: World, e: Entity): string {
  if (world.has(e, Label)) return spelt(world.get(e, Label));
  if (world.has(e, Text)) return spelt(world.get(e, Text));
  const picture = world.has(e, Image) ? world.get(e, Image).text : '';
  if (world.has(e, ItemSlot)) return world.get(e, ItemSlot).text;
  const { label, value } = world.columns(Parts);
  const parts = controlOf(world, e) ? [label[e], ...(world.has(e, Rebind) ? [value[e]] : [])] : [];
  return (
    parts
      .map((part) => part && world.columns(Text).text[part])
      .filter(Boolean)
      .join(': ') || picture
  );
}

/** All that a box and those in it say. For a menu's title, only labels outside controls count. */
function wordsIn(world: World, e: Entity, isTitle = false): string[] {
  if (isTitle && controlOf(world, e)) return [];
  const own = isTitle && !world.has(e, Label) ? '' : ownWords(world, e);
  return [...(own ? [own] : []), ...boxesIn(world, e).flatMap((child) => wordsIn(world, child, isTitle))];
}

function tooltipText(world: World, box: Entity): string {
  const holder = tooltipOf(world, box);
  return holder ? spelt(world.get(holder, Tooltip)) : '';
}
