import type { EntityRef } from '../../../ecs/entity';
import type { EntityRow, ListRequest } from '../worker/tree';
import { fieldsPanel } from './fields';
import { type Context, type Panel, counted, make } from './parts';

/** Browsers cannot lay out an element much taller. */
const MAX_HEIGHT_PIXELS = 8_000_000;
/** Deeper rows would leave no room for their labels. */
const MAX_INDENT = 12;

/** The worker searches and the page holds only the rows in view, so the size of the world costs the page nothing. */
export function entitiesPanel(context: Context): Panel {
  const unfolded = new Set<EntityRef>();
  let total = 0;
  /** The selection as this panel last knew it. Any other was made elsewhere, and is brought into view. */
  let known = context.selected;
  let step = 0;

  const refresh = (): void => context.refresh();
  const search = make('input', {
    type: 'search',
    placeholder: 'Component, text, asset or id',
    ariaLabel: 'Search entities',
    oninput() {
      list.scrollTop = 0;
      refresh();
    },
  });
  const count = make('output');
  const tree = make('div', { className: 'rows' });
  const spacer = make('div', {}, tree);
  const list = make(
    'div',
    { className: 'list', role: 'tree', ariaLabel: 'Entities', tabIndex: 0, onscroll: refresh },
    spacer,
  );
  list.onkeydown = (event) => {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    event.stopPropagation();
    if (!known) return tree.querySelector('div')?.click();
    if (event.key === 'ArrowRight') unfolded.add(known.ref);
    else if (event.key === 'ArrowLeft') unfolded.delete(known.ref);
    else step += event.key === 'ArrowDown' ? 1 : -1;
    refresh();
  };
  const fields = fieldsPanel(context, () => context.selected);

  /** Rows are used again, since a click needs the same element from its press to its release. */
  function showRow(row: EntityRow, index: number): void {
    const parts = ['fold', 'label', 'side'].map((className) => make('span', { className }));
    const element = (tree.children[index] ??
      tree.appendChild(make('div', { role: 'treeitem' }, ...parts))) as HTMLElement;
    const [fold, label, side] = element.children;
    label.textContent = element.title = `#${row.id} ${row.label}`;
    side.textContent = row.side ?? '';
    element.style.setProperty('--depth', String(Math.min(row.depth, MAX_INDENT)));
    element.ariaLevel = String(row.depth + 1);
    element.ariaExpanded = row.hasChildren ? String(unfolded.has(row.ref)) : null;
    element.ariaSelected = String(row.ref === context.selected?.ref);
    element.onclick = ({ target }) => {
      if (target !== fold || !row.hasChildren) known = context.selected = row;
      else if (!unfolded.delete(row.ref)) unfolded.add(row.ref);
      refresh();
    };
  }

  function takeReveal(): ListRequest['reveal'] {
    const { selected } = context;
    const isNew = selected !== known;
    const reveal = selected && (isNew || step) ? { ref: selected.ref, step } : undefined;
    if (isNew && selected) search.value = '';
    [known, step] = [selected, 0];
    return reveal;
  }

  return {
    element: make('section', {}, make('div', { className: 'bar' }, search, count), list, fields.element),
    async update() {
      const rowPixels = parseFloat(getComputedStyle(list).lineHeight);
      const inView = Math.round(list.clientHeight / rowPixels) || 1;
      const pixelsPerRow = (): number => (list.scrollHeight - list.clientHeight) / (total - inView) || 1;
      const reveal = takeReveal();
      const offset = Math.round(list.scrollTop / pixelsPerRow());
      const page = await context.call('list', {
        query: search.value,
        unfolded,
        offset,
        count: inView,
        reveal,
      });
      total = page.total;
      count.value = counted(page.matches, 'entity', 'entities');
      spacer.style.height = `${Math.min(total * rowPixels, MAX_HEIGHT_PIXELS)}px`;
      for (const ref of page.ancestors) unfolded.add(ref);
      if (page.revealed && context.selected === known) {
        known = context.selected = page.revealed;
        list.scrollTop = page.offset * pixelsPerRow();
      }
      page.rows.forEach(showRow);
      while (tree.children.length > page.rows.length) tree.lastChild!.remove();
      await fields.update();
    },
  };
}
