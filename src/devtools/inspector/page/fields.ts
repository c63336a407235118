import GUI from 'lil-gui';
import type { EntityRef } from '../../../ecs/entity';
import type { TableView } from '../worker/fields';
import { applyEdit } from './edits';
import { type Context, type Panel, make } from './parts';
import { type Widget, addWidget } from './widgets';

/** Shows and edits the fields of an entity's components or, where `subject` gives null, of the resources. */
export function fieldsPanel(context: Context, subject: () => Context['selected'] | null): Panel {
  const element = make('section', { className: 'fields' });
  const closed = new Set(['Input', 'Input (shared)', 'Input (local)']);
  let gui: GUI | undefined;
  let built: { entity?: EntityRef | null; layout?: string } = {};
  let widgets: Widget[] = [];

  function build(title: string, entity: EntityRef | null, tables: TableView[]): void {
    gui?.destroy();
    const root = (gui = new GUI({ container: element, title }));
    // It puts its style sheet in the document, where a shadow root cannot see it.
    const sheet = [...document.querySelectorAll('style')].find((style) =>
      style.textContent.includes('.lil-gui'),
    );
    if (!element.querySelector('style') && sheet) element.append(sheet.cloneNode(true));
    widgets = tables.flatMap(({ id: table, name, isLocal, fields }) => {
      const folder = root.addFolder(name).open(!closed.has(name) && fields.length > 0);
      folder.onOpenClose(() => void (folder._closed ? closed.add(name) : closed.delete(name)));
      return fields.map((field) => {
        const write = (value: () => unknown): unknown =>
          context.act(() => applyEdit(context, { entity, table, field: field.key, isLocal, value: value() }));
        return addWidget(folder, field, context.isOnline ? undefined : write);
      });
    });
  }

  return {
    element,
    async update() {
      const chosen = subject();
      const entity = chosen?.ref ?? null;
      const tables = chosen === undefined ? [] : await context.call('describe', entity);
      const ofEntity = chosen
        ? `Entity ${chosen.id}${tables ? '' : ' does not exist at this tick'}`
        : 'No entity is selected';
      const title = chosen === null ? 'Resources' : ofEntity;
      const layout = JSON.stringify([title, entity, tables], (key, value: unknown) =>
        key === 'value' ? 0 : value,
      );
      if (layout !== built.layout) {
        // Removing a field would apply what has been typed so far.
        if (entity === built.entity && element.querySelector('input[type=text]:focus')) return;
        build(title, entity, tables ?? []);
      }
      built = { entity, layout };
      tables?.flatMap(({ fields }) => fields).forEach((field, i) => widgets[i].show(field));
    },
  };
}
