import { fieldsPanel } from './fields';
import { type Context, type Panel, counted, make } from './parts';

const ROW_PIXELS = 20;
const ROWS = 12;
/** Browsers cannot lay out an element much taller. */
const MAX_HEIGHT_PIXELS = 8_000_000;

/** The worker searches and the page holds only the rows in view, so the size of the world costs the page nothing. */
export function entitiesPanel(context: Context): Panel {
  const refresh = (): Promise<void> => context.act(() => {});
  const search = make('input', {
    type: 'search',
    placeholder: 'Component, text, asset or id',
    ariaLabel: 'Search entities',
    oninput() {
      list.scrollTop = 0;
      void refresh();
    },
  });
  const count = make('output');
  const rows = Array.from({ length: ROWS }, () => make('button', { role: 'option' }));
  const spacer = make('div', {}, make('div', { className: 'rows', role: 'listbox' }, ...rows));
  const list = make('div', { className: 'list', onscroll: refresh }, spacer);
  list.style.height = `${ROWS * ROW_PIXELS}px`;
  const fields = fieldsPanel(context, () => context.selected);
  let total = 0;

  return {
    element: make('section', {}, make('div', { className: 'bar' }, search, count), list, fields.element),
    async update() {
      const share = list.scrollTop / (list.scrollHeight - list.clientHeight) || 0;
      const page = await context.call(
        'list',
        search.value,
        Math.round(share * Math.max(total - ROWS, 0)),
        ROWS,
      );
      total = page.total;
      count.value = counted(total, 'entity', 'entities');
      spacer.style.height = `${Math.min(total * ROW_PIXELS, MAX_HEIGHT_PIXELS)}px`;
      rows.forEach((element, i) => {
        const row = page.rows[i];
        element.hidden = !row;
        if (!row) return;
        element.textContent = element.title = `#${row.id} ${row.label}`;
        element.ariaSelected = String(row.ref === context.selected?.ref);
        element.onclick = () => context.act(() => (context.selected = row));
      });
      await fields.update();
    },
  };
}
