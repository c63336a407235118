import type { Catalog } from '../../assets/messages/catalog';
import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { data, string } from '../../ecs/fields';
import { copyData } from '../../ecs/plain-data';
import type { ComponentView } from '../../ecs/views';
import type { World } from '../core/world';
import { format } from './format';
import { type MessageArgs, type Phrase, areSameArgs, checkPhrase } from './message';
import { languagesOf } from './state';

/** Keeps the `text` of its entity's widget or `Text` in the current language. */
export const Translated = component(
  'tandem:Translated',
  {
    /** The message. With none, the `text` is left alone. */
    key: string(),
    args: data<MessageArgs>({}),
    /** Messages for other text fields of the entity, as in `{ 'Sign.caption': { key: 'inn' } }`. */
    fields: data<Record<string, Phrase>>({}),
  },
  { plugin: 'languages' },
);

/** The first that an entity has gets the message. They go by id, so that a game without UI downloads none. */
const CAPTIONED = [
  'Label',
  'Button',
  'Toggle',
  'Slider',
  'Rebind',
  'TouchButton',
  'ItemSlot',
  'Text',
  'Image',
].map((name) => `tandem:${name}`);

interface Formatted extends Required<Phrase> {
  readonly text: string;
}

/** Each entry is checked against all that it was made from, so none goes stale in a restore. */
class Translations {
  private catalogs: readonly Catalog[] = [];
  /** By field, then by entity. */
  private readonly formatted = new Map<string, Map<Entity, Formatted>>();
  private captioned: ComponentView[] = [];
  private readonly byName = new Map<string, ComponentView[]>();
  private tableCount = 0;

  constructor(private readonly world: World) {}

  /** Call before `write`. */
  prepare(): void {
    const { world } = this;
    const languages = languagesOf(world);
    const catalogs = languages.catalogsFor(languages.current);
    const isSame =
      catalogs.length === this.catalogs.length && catalogs.every((one, i) => one === this.catalogs[i]);
    if (!isSame) this.formatted.clear();
    this.catalogs = catalogs;
    for (const entries of this.formatted.values())
      if (entries.size > 2 * world.table(Translated).count + 64) entries.clear();
    if (world.tables.length === this.tableCount) return;
    this.tableCount = world.tables.length;
    this.captioned = CAPTIONED.flatMap((id) => world.tables.filter(({ definition }) => definition.id === id));
    this.byName.clear();
  }

  write(entity: Entity): void {
    const { key, args, fields } = this.world.columns(Translated);
    const table = key[entity] && this.captionOf(entity);
    if (table) this.fill(entity, table, 'text', this.textOf(entity, '', key[entity], args[entity]));
    for (const path in fields[entity]) {
      const phrase = fields[entity][path];
      const holder = this.holderOf(entity, path);
      if (holder)
        this.fill(
          entity,
          holder,
          fieldOf(path),
          this.textOf(entity, path, phrase?.key, phrase?.args ?? NONE),
        );
    }
  }

  captionOf(entity: Entity): ComponentView | undefined {
    return firstWith(this.captioned, entity);
  }

  /** The entity's component that has the text field `Component.field`. */
  holderOf(entity: Entity, path: string): ComponentView | undefined {
    let tables = this.byName.get(path);
    if (!tables) this.byName.set(path, (tables = tablesWith(this.world, path)));
    return firstWith(tables, entity);
  }

  private fill(entity: Entity, table: ComponentView, field: string, text: string): void {
    if (table.columns[table.keys.indexOf(field)][entity] !== text) {
      this.world.set(entity, table.definition as typeof Translated, { [field]: text });
    }
  }

  private textOf(entity: Entity, path: string, key: string, args: MessageArgs): string {
    let entries = this.formatted.get(path);
    if (!entries) this.formatted.set(path, (entries = new Map()));
    const known = entries.get(entity);
    if (known && known.key === key && areSameArgs(known.args, args)) return known.text;
    checkPhrase(key, args);
    const text = format(this.catalogs, key, args, languagesOf(this.world).complain);
    entries.set(entity, { key, args: copyData(args, 'args'), text });
    return text;
  }
}

const NONE: MessageArgs = {};
const fieldOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

function firstWith(tables: readonly ComponentView[], entity: Entity): ComponentView | undefined {
  for (let i = 0; i < tables.length; i++) if (tables[i].has(entity)) return tables[i];
  return undefined;
}

/** The game's and the engine's components may share a name, and the order of `world.tables` depends on history. */
function tablesWith(world: World, path: string): ComponentView[] {
  const field = fieldOf(path);
  return world.tables
    .filter(
      ({ definition: { name, fields } }) => `${name}.${field}` === path && fields[field]?.type === 'string',
    )
    .sort((a, b) => a.definition.id.length - b.definition.id.length);
}

const createTranslations = (world: World): Translations => new Translations(world);

export function translationsOf(world: World): Translations {
  const translations = world.local(createTranslations);
  translations.prepare();
  return translations;
}

export function writeTranslations(world: World): void {
  const entities = world.query(Translated);
  if (!entities.length) return;
  const translations = translationsOf(world);
  for (let i = 0; i < entities.length; i++) translations.write(entities[i]);
}
