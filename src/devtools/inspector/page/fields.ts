import GUI, { type Controller } from 'lil-gui';
import { rebase } from '../../../app/history/jumps';
import { messageOf } from '../../../errors';
import type { Edit, FieldView, TableView } from '../worker/fields';
import { type Context, type Panel, latestOnly, make } from './parts';

type Model = { value: FieldView['value'] };

/** Shows and edits the fields of an entity's components or, where `subject` gives null, of the resources. */
export function fieldsPanel(context: Context, subject: () => Context['selected'] | null): Panel {
  const element = make('section', { className: 'fields' });
  const queue = latestOnly(context);
  const closed = new Set(['Input']);
  let gui: GUI | undefined;
  let layout: string | undefined;
  let controllers: Controller[] = [];

  const send = (edit: Omit<Edit, 'value'>, value: () => unknown): void =>
    queue(JSON.stringify(edit), () => {
      const whole = { ...edit, value: value() };
      return rebase(context.app.session, () => context.call('edit', whole));
    });

  function build(title: string, ref: Edit['ref'], tables: TableView[]): void {
    gui?.destroy();
    const root = (gui = new GUI({ container: element, title }));
    // It puts its style sheet in the document, where a shadow root cannot see it.
    const sheet = [...document.querySelectorAll('style')].find((style) =>
      style.textContent.includes('.lil-gui'),
    );
    if (!element.querySelector('style') && sheet) element.append(sheet.cloneNode(true));
    controllers = tables.flatMap(({ name, fields }) => {
      const folder = root.addFolder(name).open(!closed.has(name) && fields.length > 0);
      folder.onOpenClose(() => void (folder._closed ? closed.add(name) : closed.delete(name)));
      return fields.map((field) =>
        addWidget(folder, field, (value) => send({ ref, table: name, key: field.key }, value)),
      );
    });
  }

  return {
    element,
    async update() {
      const chosen = subject();
      const ref = chosen?.ref ?? null;
      const tables = chosen === undefined ? [] : await context.call('describe', ref);
      const ofEntity = chosen
        ? `Entity ${chosen.id}${tables ? '' : ' does not exist at this tick'}`
        : 'No entity is selected';
      const title = chosen === null ? 'Resources' : ofEntity;
      const wanted = JSON.stringify([title, ref, tables], (key, value: unknown) =>
        key === 'value' ? 0 : value,
      );
      if (wanted !== layout) build(title, ref, tables ?? []);
      layout = wanted;
      tables
        ?.flatMap(({ fields }) => fields)
        .forEach((field, i) => {
          const controller = controllers[i];
          const [model, value] = [controller.object as Model, shown(field)];
          // What is being typed or dragged must not change under the user's hands.
          if (
            Object.is(model.value, value) ||
            controller.domElement.matches(':has(input:not([type=checkbox]):focus), :active')
          )
            return;
          model.value = value;
          controller.updateDisplay();
        });
    },
  };
}

function shown({ widget, value }: FieldView): FieldView['value'] {
  // The widget would show all the digits of a float's nearest double.
  return widget === 'number' && !Number.isInteger(value) ? Number((value as number).toPrecision(7)) : value;
}

function addWidget(folder: GUI, field: FieldView, write: (value: () => unknown) => void): Controller {
  const { key, widget, choices } = field;
  const model: Model = { value: shown(field) };
  const choiceNames = choices && Object.fromEntries(choices.map((choice) => [choice ?? '(none)', choice]));
  const controller = folder.add(model, 'value', choiceNames as object).name(key);
  if (widget === 'fixed') return controller.disable();
  if (widget === 'integer') controller.step(1);
  if (widget === 'color') addSwatch(controller, write);
  if (widget === 'json')
    return controller.onFinishChange((text: string) => write(() => parseJson(key, text)));
  // Half a colour or half a name is not yet one.
  const event = widget === 'text' || widget === 'color' ? 'onFinishChange' : 'onChange';
  return controller[event]((value: unknown) => write(() => value));
}

/** The library's own colour widget has no alpha, so a colour is text, with a picker for its first six digits. */
function addSwatch(controller: Controller, write: (value: () => unknown) => void): void {
  const text = (): string => String(controller.getValue());
  const swatch = make('input', { type: 'color', className: 'swatch', value: text().slice(0, 7) });
  swatch.oninput = () => {
    controller.setValue(swatch.value + text().slice(7));
    write(text);
  };
  const updateDisplay = controller.updateDisplay.bind(controller);
  controller.updateDisplay = () => {
    if (/^#[\da-f]{6}/.test(text())) swatch.value = text().slice(0, 7);
    return updateDisplay();
  };
  controller.$widget.append(swatch);
}

function parseJson(key: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${key} was not changed, because this is not JSON: ${messageOf(cause)}`, { cause });
  }
}
