// The emitters, volumes and other things of a scene: naming, adding, copying, moving and removing.
import { catalog } from './api.js';
import { assign, change, select, state } from './store.js';
import { controlWithin, isMap, isNumber, pick, speltOut, tidy } from './values.js';

/** @typedef {import('./store.js').Path} Path */

/** In the order in which they are listed. */
export const LISTS = [...Object.keys(catalog.presets.adds), 'effects'];

/** The fields that hold the name of another thing. */
const REFERENCES = [
  'parent',
  'emitter',
  'volume',
  'beam',
  'object',
  'random_as',
  'with',
  'obstacles',
  'from',
  'to',
];

/** @param {string} list @returns {any[]} */
export const itemsOf = (list) => (Array.isArray(state.merged?.[list]) ? state.merged[list] : []);

export const allNames = () =>
  LISTS.flatMap(itemsOf).flatMap((item) => (item?.name ? [`${item.name}`] : []));

/** @param {Path} path */
export function itemName([list, index]) {
  const item = itemsOf(`${list}`)[Number(index)];
  const number = itemsOf(`${list}`).length > 1 ? ` ${Number(index) + 1}` : '';
  return `${item?.name ?? (item?.type ?? `${list}`.slice(0, -1)) + number}`;
}

/** @param {string} wanted @param {string[]} taken */
function freeName(wanted, taken = allNames()) {
  const stem = wanted.replace(/_\d+$/, '');
  let name = wanted;
  for (let n = 2; taken.includes(name); ++n) {
    name = `${stem}_${n}`;
  }
  return name;
}

/** How high the view is, over the four units that the presets are made for. */
function viewScale() {
  const height = state.resolved?.camera?.height;
  return state.resolved?.camera?.projection === 'orthographic' && isNumber(height)
    ? tidy(height / 4)
    : 1;
}

/** @param {Path} path within an item */
export const lengthScale = ([list, index]) =>
  itemsOf(`${list}`)[Number(index)]?.scale === undefined ? viewScale() : 1;

/**
 * @param {any} value
 * @param {any} control
 * @param {number} scale
 * @param {boolean} isLength
 * @returns {any} with every length, speed and push in it multiplied
 */
function scaled(value, control, scale, isLength = false) {
  const fields = catalog.records[control?.record]?.fields;
  if (Array.isArray(value)) {
    return value.map((item) => scaled(item, control.item ?? control, scale, isLength));
  }
  if (fields && isNumber(value)) {
    return scaled(speltOut(value, control), control, scale);
  }
  if (!isMap(value)) {
    return isLength && isNumber(value) ? tidy(value * scale) : value;
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => {
      const field = fields?.find((/** @type {any} */ { name }) => name === key);
      const has = field ? field.unit.startsWith('units') || key === 'strength' : isLength;
      return [key, scaled(part, field?.control ?? control, scale, has)];
    }),
  );
}

/**
 * An orthographic view is centred on the origin, and in two dimensions it is measured in pixels.
 * @param {string} list
 * @param {any} preset
 */
function fitted(list, preset) {
  if (
    state.resolved?.camera?.projection !== 'orthographic' ||
    ['directional', 'ambient'].includes(preset.type)
  ) {
    return preset;
  }
  const lowered = { ...preset };
  for (const key of pick(list, { beams: ['from', 'to'], forces: [] }) ?? ['position']) {
    const [x, y, z] = preset[key] ?? [0, 0, 0];
    lowered[key] = [x, y - 1, z];
  }
  const { item } = controlWithin({ record: 'scene' }, list);
  const sized = scaled(lowered, item, viewScale());
  return list === 'lights' ? { ...sized, scale: viewScale() } : sized;
}

/**
 * One that stands alone needs no name, but it does once it has company.
 * @param {string} list
 * @param {any} item
 * @param {number} [after] the index of one of the file's own; by default the last
 */
async function insert(list, item, after) {
  const [alone] = itemsOf(list);
  const needsName =
    itemsOf(list).length === 1 && isMap(alone) && !alone.name && state.origins[list][0] === 0;
  const old = freeName(list.slice(0, -1));
  const name = freeName(`${item.name}`, [...allNames(), ...(needsName ? [old] : [])]);
  await change([
    (document) => needsName && assign(document, [list, 0, 'name'], old),
    (document) =>
      (document[list] ??= []).splice(
        (after ?? Infinity) + 1,
        0,
        Object.assign({ name }, item, { name }),
      ),
  ]);
  const index = itemsOf(list).findIndex((one) => one.name === name);
  select(index < 0 ? state.selected : [list, index]);
}

/** @param {string} list @param {string} name */
export const addPreset = (list, name) =>
  insert(list, { name, ...fitted(list, catalog.presets.adds[list][name]) });

/** The selected item's index among the file's own; null if it has none. */
export const ownSelected = () =>
  state.origins[state.selected[0]]?.[Number(state.selected[1])] ?? null;

export function copySelected() {
  const [list, index] = state.selected;
  const name = itemName(state.selected);
  return (
    list &&
    insert(`${list}`, { name, ...itemsOf(`${list}`)[Number(index)] }, ownSelected() ?? undefined)
  );
}

/** @param {number} by */
export async function moveSelected(by) {
  const [[list], from] = [state.selected, ownSelected()];
  if (from !== null && state.own[list][from + by]) {
    await change([
      (document) => document[list].splice(from + by, 0, ...document[list].splice(from, 1)),
    ]);
    select([list, state.origins[list].indexOf(from + by)]);
  }
}

/** An emitter's parents then no longer give birth in it. */
export function removeSelected() {
  const [[list], index] = [state.selected, ownSelected()];
  const name = itemName(state.selected);
  const unlink = (/** @type {any} */ parent) => {
    if (Array.isArray(parent.sub_emitters) && list === 'emitters') {
      parent.sub_emitters = parent.sub_emitters.filter(
        (/** @type {any} */ sub) => sub.emitter !== name,
      );
    }
  };
  return (
    index !== null &&
    change([
      (document) => document.emitters?.forEach(unlink),
      (document) => document[list].splice(index, 1),
    ])
  );
}

/**
 * Renames a thing, and all in the file that names it.
 * @param {any} document
 * @param {Path} path
 * @param {string} name
 */
export function renamed(document, path, name) {
  const old = itemsOf(`${path[0]}`)[Number(path[1])].name;
  /** @type {(value: any) => any} */
  const swapped = (value) =>
    Array.isArray(value) ? value.map(swapped) : value === old ? name : value;
  const visit = (/** @type {any} */ block) => {
    for (const key of Object.keys(typeof block === 'object' ? (block ?? {}) : {})) {
      block[key] = REFERENCES.includes(key) ? swapped(block[key]) : block[key];
      visit(block[key]);
    }
  };
  assign(document, [...path, 'name'], name);
  if (old !== undefined) {
    visit(document);
  }
}
