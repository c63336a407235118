import type { Controller, GUI } from 'lil-gui';
import { messageOf } from '../../../errors';
import type { FieldView } from '../worker/fields';
import { make } from './parts';

/** Gets a function, so that text which cannot be read is reported like any other refusal. */
type Write = (value: () => unknown) => void;

export interface Widget {
  show(field: FieldView): void;
}

/** A field's row. Whatever is typed applies on Enter or on leaving the field, since half a value is not yet one. */
export function addWidget(folder: GUI, field: FieldView, write: Write | undefined): Widget {
  const { key, widget, choices } = field;
  let before = shown(field);
  const model = { value: before };
  const choiceNames = choices && Object.fromEntries(choices.map((choice) => [choice ?? '(none)', choice]));
  const controller = folder.add(model, 'value', choiceNames as object).name(key);
  const input = controller.domElement.querySelector<HTMLInputElement>('input[type=text]');
  const display = (value: FieldView['value']): void => {
    model.value = before = value;
    controller.updateDisplay();
  };

  if (!write || widget === 'fixed') controller.disable();
  else {
    if (widget === 'color') addSwatch(controller, write);
    controller.onFinishChange((value: FieldView['value']) => {
      if (value !== before) write(() => parse(field, value));
    });
    input?.addEventListener('keydown', (event) => {
      if (event.isComposing) return;
      if (event.key === 'Escape') display(before);
      if (event.key === 'Escape' || event.key === 'Enter') input.blur();
      if (isNumeric(field)) nudge(controller, event);
    });
  }
  return {
    show(now) {
      // What is being typed must not change under the user's hands.
      if (!input?.matches(':focus') && (model.value !== shown(now) || before !== model.value))
        display(shown(now));
    },
  };
}

const isNumeric = ({ widget }: FieldView): boolean => widget === 'number' || widget === 'integer';

/** Without all the digits of a float's nearest double. */
const brief = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));

/** Numbers are text here: the library's own widget applies each keystroke, and each turn of the wheel. */
const shown = (field: FieldView): FieldView['value'] =>
  isNumeric(field) ? brief(field.value as number) : field.value;

function nudge(controller: Controller, event: KeyboardEvent): void {
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const value = Number(controller.getValue());
  if (!direction || Number.isNaN(value)) return;
  event.preventDefault();
  controller.setValue(brief(value + direction * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1)));
}

function parse(field: FieldView, value: FieldView['value']): unknown {
  const text = String(value);
  const refusal = `${field.key} was not changed, because`;
  if (isNumeric(field)) {
    if (text.trim() && !Number.isNaN(Number(text))) return Number(text);
    throw new Error(`${refusal} "${text}" is not a number. Write one such as 0.5 or -12.`);
  }
  try {
    return field.widget === 'json' ? JSON.parse(text) : value;
  } catch (cause) {
    throw new Error(`${refusal} this is not JSON: ${messageOf(cause)}`, { cause });
  }
}

/** The library's own colour widget has no alpha, so a colour is text, with a picker for its first six digits. */
function addSwatch(controller: Controller, write: Write): void {
  const text = (): string => String(controller.getValue());
  const swatch = make('input', { type: 'color', className: 'swatch', value: text().slice(0, 7) });
  swatch.onchange = () => {
    const color = swatch.value + text().slice(7);
    write(() => color);
  };
  const updateDisplay = controller.updateDisplay.bind(controller);
  controller.updateDisplay = () => {
    if (/^#[\da-f]{6}/.test(text())) swatch.value = text().slice(0, 7);
    return updateDisplay();
  };
  controller.$widget.append(swatch);
}
