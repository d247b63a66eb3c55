// The ways in which a scene writes colours, curves and blocks.
import { catalog } from './api.js';

/** @param {any} value */
export const isMap = (value) =>
  value !== null && typeof value === 'object' && !Array.isArray(value);

/** @param {any} value */
export const isNumber = (value) => typeof value === 'number';

/** @param {any} value */
export const isFormula = (value) => typeof value === 'string' && value.includes('$');

/** @param {number} value */
export const tidy = (value) => Number(value.toPrecision(4));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {<T>(key: string | undefined, table: Record<string, T>) => T | undefined} */
export const pick = (key, table) => table[`${key}`];

/** @param {string} name */
export const spaced = (name) => name.replaceAll('_', ' ');

/**
 * The next of 1, 2, 5, 10 and so on.
 * @param {number} value above 0
 */
export function roundedUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return tidy(decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10));
}

/**
 * On one line, as a scene could have it.
 * @param {any} value
 * @returns {string}
 */
export function yamlOf(value) {
  if (Array.isArray(value)) {
    return `[${value.map(yamlOf).join(', ')}]`;
  }
  if (isMap(value)) {
    const entries = Object.entries(value).map(
      ([key, part]) => `${yamlOf(key).replace(/^"([\d.]+)"$/, '$1')}: ${yamlOf(part)}`,
    );
    return `{${entries.join(', ')}}`;
  }
  return /^[a-z$][\w$./*+ -]*(:\w+)?$/i.test(value) ? String(value) : JSON.stringify(value);
}

const painter = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext('2d')
);

/**
 * @param {any} color
 * @returns {number[] | null} red, green, blue and alpha, from 0 to 255
 */
export function levelsOf(color) {
  if (Array.isArray(color)) {
    const isPlain =
      color.length >= 3 && color.every((part) => isNumber(part) && part >= 0 && part <= 1);
    return isPlain ? [...color, 1].slice(0, 4).map((part) => Math.round(part * 255)) : null;
  }
  if (typeof color !== 'string' || !/^#?\w+$/.test(color) || !CSS.supports('color', color)) {
    return null;
  }
  painter.fillStyle = color;
  const hex =
    color === 'transparent' ? '#0000' : color.startsWith('#') ? color : `${painter.fillStyle}`;
  const digits = hex.length < 6 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1);
  return [0, 2, 4, 6].map((at) => parseInt(`${digits}ff`.slice(at, at + 2), 16));
}

/** @param {number[]} levels */
export const hexOf = (levels) =>
  `#${levels
    .slice(0, levels[3] === 255 ? 3 : 4)
    .map((level) => Math.round(level).toString(16).padStart(2, '0'))
    .join('')}`;

/**
 * @typedef {object} Track
 * @property {{time: number, value: any, text?: string}[]} keys `text` is the time as it was written
 * @property {Record<string, any>} rest such as `interpolation`
 * @property {boolean} isWrapped it has `keys:`
 * @property {boolean} isEven it was a list
 */

/**
 * @param {any} value
 * @param {string} along
 * @returns {Track | null} null for one plain value
 */
export function trackOf(value, along) {
  const isWrapped = isMap(value) && 'keys' in value;
  if (!isWrapped && (along === 'time' || typeof value !== 'object' || value === null)) {
    return null;
  }
  const { keys: written, ...rest } = isWrapped ? value : { keys: value };
  const isEven = Array.isArray(written);
  const keys = Object.entries(written ?? {}).map(([text, part], i, all) => ({
    time: isEven ? i / Math.max(all.length - 1, 1) : Number(text),
    value: part,
    text,
  }));
  return { keys: keys.sort((a, b) => a.time - b.time), rest, isWrapped, isEven };
}

/** @param {Track} track */
export function trackValue({ keys, rest, isWrapped, isEven }) {
  const staysEven =
    isEven && keys.every(({ time }, i) => time === i / Math.max(keys.length - 1, 1));
  const written = staysEven
    ? keys.map(({ value }) => value)
    : Object.fromEntries(
        keys.map(({ time, value, text }) => [Number(text) === time ? text : tidy(time), value]),
      );
  return isWrapped || Object.keys(rest).length > 0 ? { keys: written, ...rest } : written;
}

/**
 * A block as a map, even if it was written as one word.
 * @param {any} value
 * @param {any} control
 */
export function speltOut(value, control) {
  const shorthand = catalog.records[control?.record]?.shorthand;
  const isMapOfFields = isMap(value) && !(shorthand && 'keys' in value);
  if (control?.kind !== 'block' || isMapOfFields || value === undefined || value === null) {
    return value;
  }
  return shorthand && typeof value !== 'boolean' ? { [shorthand]: value } : {};
}

/**
 * @param {any} control of a block or a list
 * @param {string | number} step
 */
export function controlWithin(control, step) {
  return control?.kind === 'list'
    ? control.item
    : catalog.records[control?.kind === 'texture' ? 'text' : control?.record]?.fields.find(
        (/** @type {any} */ field) => field.name === step,
      )?.control;
}
