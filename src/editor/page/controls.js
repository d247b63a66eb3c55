// The controls for single values. Each keeps its own copy, and hands on a new one as it changes.
import { catalog } from './api.js';
import { dialog, el, icon } from './dom.js';
import { state } from './store.js';
import {
  clamp,
  hexOf,
  isFormula,
  isMap,
  isNumber,
  levelsOf,
  pick,
  roundedUp,
  spaced,
  tidy,
  yamlOf,
} from './values.js';

/** @typedef {(value: any, gesture?: import('./store.js').Gesture) => void} Put */
/** @typedef {(field: any, value: any, put: Put) => HTMLElement | null} Control null if it cannot */

/** @param {import('./dom.js').Child[]} parts */
export const line = (...parts) => el('div', { className: 'line' }, ...parts);
/** @param {import('./dom.js').Child[]} parts */
export const stack = (...parts) => el('div', { className: 'stack' }, ...parts);

/**
 * @param {any} field
 * @param {string} part
 */
const partOf = (field, part) => ({ ...field, name: `${field.name} ${part}` });

/** @type {Control} */
export function yamlText(field, value, put) {
  const input = el('input', {
    type: 'text',
    'aria-label': field.name,
    spellcheck: false,
    placeholder: field.implied ?? '',
    defaultValue:
      value === undefined || value === null ? '' : isFormula(value) ? value : yamlOf(value),
    onchange: () => put(input.value.trim() ? { $yaml: input.value } : undefined),
  });
  return line(input);
}

/**
 * Where a field has no bounds, its slider reaches well past the present value.
 * @param {any} field
 * @param {number} value
 */
export function reachOf(field, value) {
  const isPixels =
    state.merged?.dimensions === 2 &&
    field.unit.startsWith('units') &&
    state.merged[state.selected[0]]?.[state.selected[1]]?.scale === undefined;
  const usual = field.unit.startsWith('degrees')
    ? 360
    : field.name === 'rate'
      ? 100
      : isPixels
        ? 200
        : 2;
  const size = Math.max(Math.abs(value), field.scale ?? 0);
  const reach =
    field.unit === 'degrees' && size <= 360 ? 360 : size > 0 ? roundedUp(size * 2.5) : usual;
  const high = field.max <= 400 ? field.max : Math.min(reach, field.max);
  const isFactor = (field.isFactor || field.name.startsWith('speed')) && value >= 0;
  return [field.min >= -400 ? field.min : isFactor ? 0 : -high, high];
}

/** @type {Control} */
function number(field, value, put) {
  if (value !== undefined && value !== null && !isNumber(value) && typeof value !== 'string') {
    return null;
  }
  const isWhole = ['integer', 'count', 'size'].includes(field.control.kind);
  const shown = isNumber(value) ? value : clamp(0, field.min, field.max);
  const [low, high] = reachOf(isWhole ? { ...field, scale: 4 } : field, shown);
  const step = isWhole ? 1 : roundedUp((high - low) / 500);
  const box = el('input', {
    type: 'text',
    className: typeof value === 'string' ? '' : 'number',
    'aria-label': field.name,
    defaultValue: value ?? '',
    placeholder: '\u2013',
    title: field.unit,
    spellcheck: false,
    onchange: () => {
      const text = box.value.trim().replace(/^(-?\d+),(\d{1,2})$/, '$1.$2');
      put(text === '' ? undefined : Number.isNaN(Number(text)) ? text : Number(text));
    },
  });
  let id = {};
  const slider = el('input', {
    type: 'range',
    'aria-label': `${field.name} slider`,
    step,
    max: high,
    min: tidy(
      step *
        (field.excludesMin && low === field.min
          ? Math.floor(low / step) + 1
          : Math.ceil(low / step)),
    ),
    value: shown,
    hidden: typeof value === 'string',
  });
  slider.oninput = slider.onchange = ({ type }) => {
    box.value = box.defaultValue = slider.value;
    put(slider.valueAsNumber, { id, goesOn: type === 'input' });
    id = type === 'input' ? id : {};
  };
  return line(slider, box);
}

/**
 * @param {any} field
 * @param {any[]} parts
 * @param {string[]} names
 * @param {Control} control
 * @param {(parts: any[], gesture?: import('./store.js').Gesture) => void} put
 */
function several(field, parts, names, control, put) {
  const now = [...parts];
  const scale = Math.max(0, ...parts.filter(isNumber).map(Math.abs));
  const rows = parts.map((part, i) =>
    control({ ...partOf(field, names[i]), scale }, part, (value, gesture) => {
      now[i] = value ?? 0;
      put([...now], gesture);
    }),
  );
  const tag = (/** @type {number} */ i) => names[i].length === 1 && el('small', {}, names[i]);
  return rows.includes(null) ? null : stack(...rows.map((row, i) => line(tag(i), row)));
}

/**
 * One value, or two between which each particle draws.
 * @param {Control} control
 * @param {(value: any) => any} widened
 * @param {boolean} takesList
 * @returns {Control}
 */
const orRange = (control, widened, takesList) => (field, value, put) => {
  const isList = takesList && Array.isArray(value) && value.length === 2;
  const ends = isList ? value : isMap(value) && 'min' in value ? [value.min, value.max] : null;
  const title = 'A range, from which each particle draws its own';
  const body = ends
    ? several(field, ends, ['from', 'to'], control, ([min, max], gesture) => {
        const isCrossed = isNumber(min) && isNumber(max) && min > max;
        const [low, high] = isCrossed ? [max, min] : [min, max];
        put(isList ? [low, high] : { ...value, min: low, max: high }, gesture);
      })
    : control(field, value, put);
  return (
    body &&
    line(
      body,
      icon('\u21d5', title, () => put(ends ? ends[0] : widened(value)), Boolean(ends)),
    )
  );
};

/** @param {any} value */
const spread = (value) =>
  isNumber(value) && value !== 0
    ? [tidy(value * 0.7), tidy(value * 1.3)].sort((a, b) => a - b)
    : [0, 1];

/**
 * @param {string} axes
 * @returns {Control}
 */
const vector = (axes) => (field, value, put) => {
  if (value !== undefined && value !== null && !Array.isArray(value)) {
    return null;
  }
  const isFlat =
    state.merged?.dimensions === 2 && axes === 'xyz' && !value?.[2] && field.unit !== 'degrees';
  const names = [...(isFlat ? 'xy' : axes)];
  return several(
    field,
    names.map((_, i) => value?.[i] ?? 0),
    names,
    number,
    (parts, gesture) => put(isFlat && value?.length === 3 ? [...parts, 0] : parts, gesture),
  );
};

/**
 * @param {(value: number) => number[]} asVector
 * @returns {Control}
 */
const numberOrVector = (asVector) => (field, value, put) => {
  const isVector = Array.isArray(value);
  const isAngle = field.control.kind !== 'extent';
  const body = isVector
    ? vector('xyz')(
        { ...field, unit: field.control.kind === 'angles' ? 'degrees' : field.unit },
        value,
        put,
      )
    : number(isAngle ? { ...field, unit: 'degrees' } : field, value, put);
  const one = () => {
    const heading = Math.round((Math.atan2(value[1], value[0]) * 180) / Math.PI);
    return pick(field.control.kind, { angles: value[2], heading }) ?? value[0];
  };
  const toggle = () => put(isVector ? one() : asVector(isNumber(value) ? value : 0));
  return body && line(body, icon('\u22ee', 'A number for each axis', toggle, isVector));
};

/** @type {Control} */
function color(field, value, put) {
  const levels = levelsOf(value ?? 'white');
  if (!levels) {
    return null;
  }
  let id = {};
  const well = el('input', {
    type: 'color',
    'aria-label': field.name,
    value: hexOf([...levels.slice(0, 3), 255]),
  });
  const alpha = el('input', {
    type: 'range',
    'aria-label': `${field.name} opacity`,
    title: 'Opacity',
    max: 255,
    value: levels[3],
  });
  well.oninput =
    well.onchange =
    alpha.oninput =
    alpha.onchange =
      ({ type, target }) => {
        if (target === well && value === 'transparent') {
          alpha.value = '255';
        }
        put(hexOf([...(levelsOf(well.value) ?? []).slice(0, 3), alpha.valueAsNumber]), {
          id,
          goesOn: type === 'input',
        });
        id = type === 'input' ? id : {};
      };
  return line(well, el('small', { title: 'Opacity' }, '\u03b1'), alpha);
}

/**
 * @param {Control} control
 * @returns {Control}
 */
const orChoice = (control) => (field, value, put) =>
  Array.isArray(value?.choose)
    ? several(
        field,
        value.choose,
        value.choose.map((/** @type {any} */ _, /** @type {number} */ i) => `choice ${i + 1}`),
        control,
        (choose, gesture) => put({ choose }, gesture),
      )
    : control(field, value, put);

/** @param {string} name in the folder */
function fromScene(name) {
  const [from, to] = [state.file.split('/').slice(0, -1), name.split('/')];
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => '..'), ...to].join('/');
}

/** @param {string} name as the scene has it */
function swatch(name) {
  const inFolder = name.startsWith('builtin:') ? name : state.file.replace(/[^/]*$/, () => name);
  const image = el('img', {
    src: `swatch/${encodeURIComponent(inFolder)}`,
    alt: '',
    loading: 'lazy',
  });
  image.onerror = () => (image.style.visibility = 'hidden');
  return image;
}

/** @param {RegExp} ending */
const filesLike = (ending) => state.files.filter((name) => ending.test(name)).map(fromScene);

/** @param {string} name */
const shortName = (name) => name.replace(/^builtin:|.*\//, '');

/** @type {Control} */
function texture(field, value, put) {
  const choose = async () => {
    const name = await dialog('Choose a texture', (close) => [
      el('button', { onclick: () => close({ text: '128', outline: 0.08 }) }, 'Text\u2026'),
      ...Object.entries({
        'built in': Object.keys(catalog.textures).map((one) => `builtin:${one}`),
        'in this folder': filesLike(/\.(png|jpe?g|webp|tga|psd)$/i).slice(0, 300),
      }).flatMap(([title, names]) =>
        names.length === 0
          ? []
          : [
              el('h3', {}, title),
              el(
                'div',
                { className: 'choices' },
                ...names.map((one) =>
                  el(
                    'button',
                    {
                      className: 'picture',
                      title: catalog.textures[one.replace('builtin:', '')] ?? one,
                      onclick: () => close(one),
                    },
                    swatch(one),
                    shortName(one),
                  ),
                ),
              ),
            ],
      ),
    ]);
    if (name) {
      put(name);
    }
  };
  const isNamed = typeof value === 'string' && value !== '';
  return isMap(value)
    ? null
    : line(
        el(
          'button',
          { className: 'texture', 'aria-label': field.name, onclick: choose },
          isNamed && swatch(value),
          isNamed ? shortName(value) : 'none',
        ),
      );
}

/**
 * @param {any} field
 * @param {string[]} words
 * @param {any} value
 * @param {Put} put
 */
function menu(field, words, value, put) {
  const all = words.includes(value) ? words : [value ?? '', ...words];
  const select = el(
    'select',
    { 'aria-label': field.name, onchange: () => put(select.value || undefined) },
    ...all.map(
      (word) => new Option(spaced(shortName(`${word}`)) || 'none', word, false, word === value),
    ),
  );
  return line(select);
}

/** @type {Record<string, Control | undefined>} by the kinds that the field tables name */
export const CONTROLS = {
  number,
  integer: number,
  number_or_auto: (field, value, put) =>
    line(
      number(field, value, put),
      icon(
        'A',
        'Automatic',
        () => put(value === 'auto' ? Math.max(field.usual, 0) : 'auto'),
        value === 'auto',
      ),
    ),
  range: orRange(number, spread, true),
  count: orRange(number, (value) => spread(value).map(Math.round), true),
  pair: vector('xy'),
  size: (field, value, put) => (Array.isArray(value) ? vector('wh')(field, value, put) : null),
  vector: vector('xyz'),
  vectors: orRange(
    vector('xyz'),
    (value) => ({ min: value ?? [0, 0, 0], max: value ?? [0, 0, 0] }),
    false,
  ),
  extent: numberOrVector((size) => [size, size, size]),
  angles: numberOrVector((degrees) => [0, 0, degrees]),
  heading: numberOrVector((degrees) =>
    [Math.cos, Math.sin, () => 0].map((part) => Number(part((degrees * Math.PI) / 180).toFixed(3))),
  ),
  color,
  colors: orChoice(orRange(color, (value) => ({ min: value ?? 'white', max: 'orange' }), false)),
  texture: orChoice(texture),
  word: (field, value, put) => menu(field, field.control.words, value, put),
  model: (field, value, put) =>
    menu(
      field,
      [
        ...catalog.models.map((/** @type {string} */ name) => `builtin:${name}`),
        ...filesLike(/\.gl(b|tf)$/i),
      ],
      value,
      put,
    ),
  boolean: (field, value, put) =>
    line(
      el('input', {
        type: 'checkbox',
        'aria-label': field.name,
        checked: value === true,
        onchange: () => put(value !== true),
      }),
    ),
  text: (field, value, put) => {
    const input = el('input', {
      type: 'text',
      'aria-label': field.name,
      defaultValue: value ?? '',
      spellcheck: false,
      onchange: () => put(input.value || undefined),
      ...(field.name === 'name' ? {} : { list: 'names' }),
    });
    return line(input);
  },
};

/**
 * A value that a control cannot show, such as one with a parameter, is shown as text.
 * @type {(field: any, value: any, put: Put) => HTMLElement}
 */
export function controlFor(field, value, put) {
  return /** @type {HTMLElement} */ (
    (!isFormula(value) && CONTROLS[field.control.kind]?.(field, value, put)) ||
      yamlText(field, value, put)
  );
}
