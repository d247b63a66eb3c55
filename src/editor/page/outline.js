// The list of what is in the scene, and its buttons.
import { catalog } from './api.js';
import { byId, dialog, el, refill } from './dom.js';
import {
  LISTS,
  addPreset,
  allNames,
  copySelected,
  itemName,
  itemsOf,
  moveSelected,
  ownSelected,
  removeSelected,
} from './items.js';
import { on, select, state } from './store.js';
import { spaced } from './values.js';

/** @param {string} name @param {import('./store.js').Path} path */
function entry(name, path) {
  return el(
    'li',
    { 'data-path': path.join('.') },
    el(
      'button',
      {
        'aria-current': path.join() === state.selected.join(),
        onclick: () => select(path),
      },
      name,
    ),
  );
}

function draw() {
  refill(byId('items'), [
    entry('Scene', []),
    ...LISTS.flatMap((list) => [
      itemsOf(list).length > 0 && el('li', {}, el('h3', {}, list)),
      ...itemsOf(list).map((_, index) => entry(itemName([list, index]), [list, index])),
    ]),
  ]);
  byId('names').replaceChildren(...allNames().map((name) => new Option(name)));
  const own = ownSelected();
  byId('copy').disabled = state.selected.length === 0;
  byId('remove').disabled = own === null;
  byId('up').disabled = !own;
  byId('down').disabled = own === null || !state.own?.[state.selected[0]][own + 1];
}

byId('add').onclick = async () => {
  const chosen = await dialog('Add to the scene', (close) =>
    Object.entries(catalog.presets.adds).flatMap(([list, presets]) => [
      el('h3', {}, list === 'volumes' ? 'simulated fire and smoke' : list),
      el(
        'div',
        { className: 'choices' },
        ...Object.keys(presets).map((name) =>
          el(
            'button',
            { 'data-preset': `${list}.${name}`, onclick: () => close([list, name]) },
            spaced(name),
          ),
        ),
      ),
    ]),
  );
  if (chosen) {
    addPreset(chosen[0], chosen[1]);
  }
};
byId('copy').onclick = copySelected;
byId('remove').onclick = removeSelected;
byId('up').onclick = () => moveSelected(-1);
byId('down').onclick = () => moveSelected(1);
byId('items').onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const buttons = [...byId('items').querySelectorAll('button')];
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (by) {
    event.preventDefault();
    const next = buttons[buttons.indexOf(event.target) + by];
    next?.focus();
    next?.click();
  } else if (event.key === 'Delete') {
    removeSelected();
  }
};
on('text selected', draw);
