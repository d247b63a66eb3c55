// The controls of what is selected, made from the field tables.
import { catalog } from './api.js';
import { controlFor, yamlText } from './controls.js';
import { byId, el, icon, refill } from './dom.js';
import { itemName, lengthScale, renamed } from './items.js';
import { assign, change, isOwn, on, setValue, state, valueAt } from './store.js';
import { trackControl } from './tracks.js';
import { isFormula, isMap, isNumber, levelsOf, spaced, speltOut, trackOf } from './values.js';

/** @typedef {import('./store.js').Path} Path */
/** @typedef {import('./dom.js').Child} Child */

/** @type {Map<string, boolean>} which folds the user has opened or closed */
const folds = new Map();
/** @type {Set<string>} fields stay where they first showed, though they are set or reset */
const shownFirst = new Set();
const seen = new Set();

const query = () => byId('search').value.trim().toLowerCase().replaceAll('_', ' ');

/** @param {any} field */
const recordOf = (field) => catalog.records[(field.control.item ?? field.control).record];

/** @param {any} field @param {number} depth @returns {boolean} */
function matches(field, depth = 0) {
  const words = spaced(depth === 0 ? `${field.name} ${field.help}` : field.name).toLowerCase();
  return (
    words.includes(query()) ||
    (depth < 2 &&
      Boolean(
        recordOf(field)?.fields.some((/** @type {any} */ inner) => matches(inner, depth + 1)),
      ))
  );
}

/** @param {HTMLElement} element @param {any} field */
function withHelp(element, field) {
  element.onpointerenter = () =>
    (byId('help').textContent = [
      `${spaced(field.name)}${field.unit && ` (${field.unit})`}: ${field.help}`,
      field.implied && `Default: ${field.implied}.`,
    ]
      .join(' ')
      .replaceAll('`', ''));
  element.addEventListener('focusin', (event) => {
    event.stopPropagation();
    element.dispatchEvent(new Event('pointerenter'));
  });
  return element;
}

/**
 * Its content is made when it is first opened.
 * @param {string} id
 * @param {Child[]} summary
 * @param {boolean} startsOpen
 * @param {() => Child[]} content
 */
function fold(id, summary, startsOpen, content) {
  const open = query() !== '' || (folds.get(id) ?? startsOpen);
  const details = el('details', { open, 'data-path': id }, el('summary', {}, ...summary));
  const fill = () =>
    details.open && details.children.length === 1 && details.append(el('div', {}, ...content()));
  fill();
  details.ontoggle = () => {
    if (query() === '') {
      folds.set(id, details.open);
    }
    fill();
  };
  return details;
}

/** @param {Path} path @param {string} name */
const resetButton = (path, name) =>
  isOwn(path) && icon('\u00d7', `Reset ${name}`, () => setValue(path, undefined));

/**
 * A new type drops the fields that it does not have, and brings those that it needs.
 * @param {Path} path of the block
 * @param {any} record
 * @param {string} name of the record
 * @param {string} type
 */
function chooseType(path, record, name, type) {
  const had = speltOut(valueAt(state.merged, path), { kind: 'block', record: name }) ?? {};
  change([
    (document) => {
      assign(document, [...path, record.selector], type);
      for (const { name: field, only } of record.fields) {
        const needed = catalog.presets.types[name]?.[type]?.[field];
        const isLength = field !== 'angle' && name === 'shape';
        /** @type {(value: any) => any} */
        const scaled = (value) =>
          Array.isArray(value)
            ? value.map(scaled)
            : isNumber(value) && isLength
              ? value * lengthScale(path)
              : value;
        if (only.length > 0 && !only.includes(type) && field in had) {
          assign(document, [...path, field], undefined);
        } else if (needed !== undefined && !(field in had)) {
          assign(document, [...path, field], scaled(needed));
        }
      }
    },
  ]);
}

/** @param {string} unit */
const shortUnit = (unit) =>
  unit
    .replace('units', state.merged.dimensions === 2 ? 'px' : 'u')
    .replace('degrees', '\u00b0')
    .replace(/seconds?/, 's')
    .replace('^2', '\u00b2');

/**
 * @param {any} field
 * @param {Path} path
 * @param {import('./controls.js').Put} put
 */
function valueRow(field, path, put) {
  const written = valueAt(state.merged, path);
  const value = written ?? valueAt(state.resolved, path) ?? field.usual;
  const { along, kind } = field.control;
  const track = along && trackOf(value, along);
  const shaped = { ...field, isFactor: along && along !== 'time' };
  const unit = shortUnit(field.unit);
  const id = path.join('.');
  const control = track
    ? (trackControl(id, shaped, track, put) ?? yamlText(field, value, put))
    : controlFor(shaped, value, put);
  const start =
    value ?? (kind.startsWith('color') ? 'white' : kind.startsWith('vector') ? [0, 0, 0] : 0);
  const keyed =
    along === 'time'
      ? { keys: { 0: start, 1: start } }
      : along === 'unit'
        ? [start, start]
        : { 0: start, 1: start };
  const toggle =
    along &&
    !isFormula(value) &&
    icon(
      along === 'time' ? '\u25c6' : '\u223f',
      `${along === 'time' ? 'Keyframes' : 'A curve'} for ${field.name}`,
      () => put(track ? track.keys[0]?.value : keyed),
      Boolean(track),
    );
  return withHelp(
    el(
      'div',
      {
        className: `row${written === undefined ? '' : ' set'}${track ? ' wide' : ''}`,
        'data-path': id,
      },
      el('span', { className: 'label' }, spaced(field.name), unit && el('small', {}, unit)),
      el('div', { className: 'control' }, control),
      el('div', { className: 'tools' }, toggle, resetButton(path, field.name)),
    ),
    field,
  );
}

/** @param {string} record */
function newBlock(record) {
  const block = structuredClone(catalog.presets.blocks[record] ?? {});
  if (record === 'sub-emitter') {
    const others = state.merged.emitters.filter(
      (/** @type {any} */ _, /** @type {number} */ i) => i !== state.selected[1],
    );
    block.emitter = others[0]?.name ?? 'child';
  }
  return block;
}

/** @param {any} field @param {Path} path */
function blockFold(field, path) {
  const value = valueAt(state.merged, path);
  const isOn = value !== undefined && value !== false;
  const { record, optional } = field.control;
  const id = path.join('.');
  const toggle =
    optional &&
    el('input', {
      type: 'checkbox',
      checked: isOn,
      'aria-label': field.name,
      onchange: () => {
        folds.set(id, !isOn);
        setValue(path, isOn ? undefined : newBlock(record));
      },
    });
  const details = fold(
    id,
    [toggle, spaced(field.name)],
    isOn && ['shape', 'liquid'].includes(record),
    () => blockRows(record, path, spaced(field.name).includes(query())),
  );
  details.classList.toggle('set', isOn);
  withHelp(/** @type {HTMLElement} */ (details.firstChild), field);
  return details;
}

/** @param {any} field @param {Path} path */
function listFold(field, path) {
  const items = valueAt(state.merged, path) ?? [];
  const { record } = field.control.item;
  const id = path.join('.');
  const add = icon('+', `Add a ${record}`, () => {
    folds.set(id, true);
    setValue(path, [...items, newBlock(record)]);
  });
  const details = fold(
    id,
    [
      `${spaced(field.name)}${items.length ? ` (${items.length})` : ''}`,
      el('span', { className: 'tools' }, add),
    ],
    items.length > 0,
    () =>
      items.map((/** @type {any} */ item, /** @type {number} */ i) => {
        const remove = icon('\u00d7', `Remove ${record} ${i + 1}`, () =>
          setValue(items.length > 1 ? [...path, i] : path, undefined),
        );
        return fold(
          `${id}.${i}`,
          [
            spaced(`${item?.name ?? item?.type ?? record}`),
            el('span', { className: 'tools' }, remove),
          ],
          true,
          () => blockRows(record, [...path, i], spaced(field.name).includes(query())),
        );
      }),
  );
  details.classList.toggle('set', items.length > 0);
  withHelp(/** @type {HTMLElement} */ (details.firstChild), field);
  return details;
}

/**
 * @param {string} name of the record
 * @param {any} field
 * @param {Path} block
 */
function fieldRow(name, field, block) {
  const path = [...block, field.name];
  const value = valueAt(state.merged, path);
  const record = catalog.records[name];
  if (field.control.kind === 'texture' && value?.text !== undefined) {
    const reset = el('span', { className: 'tools' }, resetButton(path, field.name));
    return fold(path.join('.'), [spaced(field.name), reset], true, () =>
      blockRows('text', path, true),
    );
  }
  if (field.control.kind === 'block' && !isFormula(value)) {
    return blockFold(field, path);
  }
  if (
    recordOf(field) &&
    field.control.kind === 'list' &&
    (value === undefined || Array.isArray(value))
  ) {
    return listFold(field, path);
  }
  return valueRow(field, path, (given, gesture) => {
    if (field.name === record.selector && typeof given === 'string') {
      chooseType(block, record, name, given);
    } else if (field.name === 'name' && block.length === 2 && typeof given === 'string') {
      change([(document) => renamed(document, block, given)]);
    } else {
      setValue(path, given, gesture);
    }
  });
}

/**
 * The common fields and those that are set, and then a fold for each section of the rest.
 * @param {string} name of the record
 * @param {Path} path
 * @param {boolean} isFound the search has found the whole block
 * @returns {Child[]}
 */
function blockRows(name, path, isFound = false) {
  const record = catalog.records[name];
  const id = path.join('.');
  const type =
    valueAt(state.merged, [...path, record.selector]) ??
    record.fields.find((/** @type {any} */ field) => field.name === record.selector)?.usual;
  /** @type {any[]} */
  const fields = record.fields.filter(
    (/** @type {any} */ field) =>
      (field.only.length === 0 || field.only.includes(type)) &&
      !(
        name === 'scene' &&
        (field.name === 'params' || field.name in catalog.presets.adds || field.name === 'effects')
      ),
  );
  const rows = (/** @type {any[]} */ some) => some.map((field) => fieldRow(name, field, path));
  if (query() !== '' && !isFound) {
    const isNamed = (/** @type {any} */ field) => Number(spaced(field.name).includes(query()));
    return rows(fields.filter((field) => matches(field)).sort((a, b) => isNamed(b) - isNamed(a)));
  }
  for (const field of seen.has(id) ? [] : fields) {
    if (valueAt(state.merged, [...path, field.name]) !== undefined) {
      shownFirst.add(`${id} ${field.name}`);
    }
  }
  seen.add(id);
  const common = record.common.flatMap((/** @type {string} */ one) =>
    fields.filter((field) => field.name === one),
  );
  const others = fields.filter((field) => !common.includes(field));
  const first = others.filter(
    (field) => record.common.length === 0 || shownFirst.has(`${id} ${field.name}`),
  );
  const rest = others.filter((field) => !first.includes(field));
  return [
    ...rows([...common, ...first]),
    ...[...new Set(rest.map(({ section }) => section))].map((title) => {
      const details = fold(`${id} ${title}`, [title || 'More'], false, () =>
        rows(rest.filter(({ section }) => section === title)),
      );
      details.classList.toggle('section', path.length <= 2);
      return details;
    }),
  ];
}

function parameterRows() {
  return Object.entries(isMap(state.merged.params) ? state.merged.params : {}).map(
    ([name, value]) => {
      const kind = isNumber(value)
        ? 'number'
        : typeof value === 'boolean'
          ? 'boolean'
          : typeof value === 'string' && levelsOf(value)
            ? 'color'
            : 'yaml';
      const field = {
        name,
        help: `A parameter, which $${name} stands for.`,
        unit: '',
        implied: '',
        min: value < 0 ? -1e9 : 0,
        max: 1e9,
        control: { kind },
      };
      return valueRow(field, ['params', name], (given, gesture) =>
        setValue(['params', name], given, gesture),
      );
    },
  );
}

function content() {
  if (!state.merged) {
    return [el('p', {}, 'The YAML has a mistake. Mend it in the YAML tab, or undo.')];
  }
  const [list] = state.selected;
  const record = list ? recordName(`${list}`) : 'scene';
  const parameters = parameterRows();
  const rows = blockRows(record, state.selected);
  return [
    state.overridden.length > 0 &&
      el(
        'p',
        {},
        `The variant that is showing sets ${state.overridden.join(', ')} itself, so it ignores changes to those.`,
      ),
    parameters.length > 0 && el('h2', {}, 'Parameters'),
    ...parameters,
    el(
      'h2',
      {},
      list ? `${record[0].toUpperCase()}${record.slice(1)}: ${itemName(state.selected)}` : 'Scene',
    ),
    ...(rows.length > 0 ? rows : [el('p', {}, `No field of this ${record} has that word.`)]),
  ];
}

/** @param {string} list */
const recordName = (list) =>
  catalog.records.scene.fields.find((/** @type {any} */ field) => field.name === list).control.item
    .record;

// A control that is in use must not be replaced, so rebuilding waits for it.
let isStale = false;
/** @type {Element | null} */
let inUse = null;
let isPressed = false;

function rebuild() {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const isTyping =
    byId('inspector').contains(focused) &&
    focused.type === 'text' &&
    focused.value !== focused.defaultValue;
  isStale = isPressed || isTyping || state.isDragging || (inUse === focused && inUse.isConnected);
  if (!isStale) {
    refill(byId('inspector'), content());
  }
}

const catchUp = () => setTimeout(() => isStale && rebuild());

addEventListener(
  'pointerdown',
  ({ target }) => {
    inUse = /** @type {Element} */ (target).closest('#inspector :is(select, [type=color])');
    isPressed = !inUse && byId('inspector').contains(target);
  },
  true,
);
for (const type of ['pointerup', 'pointercancel', 'contextmenu']) {
  addEventListener(
    type,
    () => {
      isPressed = false;
      catchUp();
    },
    true,
  );
}
byId('inspector').addEventListener('focusout', catchUp);
byId('inspector').addEventListener('change', (/** @type {any} */ { target }) => {
  inUse = null;
  if (target.type === 'text') {
    target.defaultValue = target.value;
  }
});
byId('search').oninput = rebuild;
on('text resolved', rebuild);
on('selected opened', () => {
  seen.clear();
  shownFirst.clear();
  byId('inspector').scrollTop = 0;
  byId('help').textContent = 'Point at a field to read what it does.';
});
on('selected', rebuild);
