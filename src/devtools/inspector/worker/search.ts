import type { ComponentStore } from '../../../ecs/component-store';
import type { Entity } from '../../../ecs/entity';
import { Child } from '../../../ecs/hierarchy';
import type { World } from '../../../systems/core/world';

const MAX_WORDS = 16;
const MAX_HINT_LENGTH = 40;

/** The entities for which each word is their id, or in a component's name, a text or an asset's name. */
export function findEntities(world: World, query: string): Uint32Array {
  const { entities, components } = world.storage;
  const stores = components.filter((store) => store.count);
  let matches = entities.rows.ids;
  for (const word of query.toLowerCase().split(/\s+/).filter(Boolean).slice(0, MAX_WORDS)) {
    const found = new Uint8Array(entities.highest + 1);
    if (/^#?\d+$/.test(word)) found[Number(word.replace('#', ''))] = 1;
    for (const store of stores) mark(store, word, matches, found);
    matches = matches.filter((id) => found[id]);
  }
  return matches;
}

/** An entity's first text or asset, and the names of its components. */
export function labelOf(world: World, id: Entity): string {
  const owned = world.storage.components.filter((store) => store.has(id));
  const fields = owned.flatMap((store) => textFields(store).map((field) => [store, field] as const));
  const isText = ([store, field]: (typeof fields)[number]): number =>
    +(store.fields[field].type === 'string');
  const hint = fields
    .sort((a, b) => isText(b) - isText(a))
    .map(([store, field]) => textOf(store, field, id))
    .find(Boolean);
  // Nearly everything has a Transform, so it says least. The tree shows what is a child.
  const names = owned
    .filter(({ definition }) => definition !== Child)
    .map(({ definition }) => definition.name)
    .sort((a, b) => +(a === 'Transform') - +(b === 'Transform'));
  return `${hint ? `“${hint.slice(0, MAX_HINT_LENGTH)}” ` : ''}${names.join(' ')}`;
}

function mark(store: ComponentStore, word: string, ids: Uint32Array, found: Uint8Array): void {
  if (store.definition.name.toLowerCase().includes(word)) {
    for (let i = 0; i < ids.length; i++) if (store.has(ids[i])) found[ids[i]] = 1;
    return;
  }
  for (const field of textFields(store)) {
    const column = store.columns[field];
    const answers = new Map<unknown, boolean>();
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (!store.has(id)) continue;
      let answer = answers.get(column[id]);
      if (answer === undefined)
        answers.set(column[id], (answer = textOf(store, field, id).toLowerCase().includes(word)));
      if (answer) found[id] = 1;
    }
  }
}

function textFields({ fields }: ComponentStore): number[] {
  return fields.flatMap((field, i) => (field.type === 'string' || field.type.startsWith('asset') ? [i] : []));
}

function textOf(store: ComponentStore, field: number, id: number): string {
  try {
    return String(store.decode(field, id) ?? '');
  } catch {
    // A system may write any code into a column.
    return '';
  }
}
