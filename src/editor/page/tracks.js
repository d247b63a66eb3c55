// The editor for a curve, a gradient or keyframes: keys to drag, and the chosen key's own control.
import { catalog } from './api.js';
import { pace } from './store.js';
import { controlFor, line, reachOf, stack } from './controls.js';
import { ARROWS, drag, el, icon, plot, refill } from './dom.js';
import {
  clamp,
  hexOf,
  isNumber,
  levelsOf,
  pick,
  roundedUp,
  spaced,
  tidy,
  trackValue,
} from './values.js';

/** @typedef {import('./values.js').Track} Track */

/** @type {Record<string, (share: number) => number>} */
const EASES = {
  linear: (s) => s,
  step: () => 0,
  ease_in: (s) => s * s,
  ease_out: (s) => s * (2 - s),
  ease_in_out: (s) => s * s * (3 - 2 * s),
};

const SHAPES = {
  'fade out': [1, 0],
  'fade in': [0, 1],
  'in and out': { 0: 0, 0.2: 1, 1: 0 },
  'hold, then out': { 0: 1, 0.7: 1, 1: 0 },
  grow: [0.3, 1.5],
};

/** @type {Map<string, number>} the chosen key of each field, kept while the page is rebuilt */
const chosenKeys = new Map();

/** @param {any} value a number or a range @returns {number} */
const middleOf = (value) =>
  Array.isArray(value)
    ? (value[0] + value[1]) / 2
    : value?.min === undefined
      ? value
      : (value.min + value.max) / 2;

/** @param {any} value a colour or a range of them */
const colorOf = (value) => levelsOf(value?.min ?? value?.choose?.[0] ?? value);

/**
 * As the scene samples it.
 * @param {Track} track
 * @param {number} time
 * @param {(value: any) => number} part
 */
function sample({ keys, rest }, time, part) {
  const next = keys.findIndex((key) => key.time > time);
  if (next <= 0) {
    return part(keys[next === 0 ? 0 : keys.length - 1].value);
  }
  const [a, b] = [keys[next - 1], keys[next]];
  const s = (time - a.time) / (b.time - a.time);
  const rise = part(b.value) - part(a.value);
  if (rest.interpolation !== 'smooth') {
    return part(a.value) + rise * (EASES[rest.interpolation] ?? EASES.linear)(s);
  }
  const slope = (/** @type {number} */ i) => {
    const [before, after] = [keys[Math.max(i - 1, 0)], keys[Math.min(i + 1, keys.length - 1)]];
    return (
      ((part(after.value) - part(before.value)) / (after.time - before.time)) * (b.time - a.time)
    );
  };
  return (
    part(a.value) +
    rise * EASES.ease_in_out(s) +
    s * (1 - s) * (slope(next - 1) * (1 - s) - slope(next) * s)
  );
}

class TrackEditor {
  /**
   * @param {string} id
   * @param {any} field
   * @param {Track} track
   * @param {import('./controls.js').Put} put
   */
  constructor(id, field, track, put) {
    this.id = id;
    this.field = field;
    this.track = track;
    this.put = put;
    const { kind, along } = field.control;
    const values = track.keys.map(({ value }) => value);
    this.isPlot = ['number', 'range'].includes(kind) && values.map(middleOf).every(isNumber);
    this.isGradient = kind.startsWith('color') && values.every(colorOf);
    const last = track.keys[track.keys.length - 1].time;
    const played = player.clip
      ? (player.clip.start + timeOf(player.clip.frames.length)) * pace()
      : 2;
    this.start = Math.min(track.keys[0].time, 0);
    this.end =
      along === 'unit' ? 1 : along === 'time' ? Math.max(played, last) : roundedUp(last * 1.2 || 1);
    const heights = this.isPlot ? values.map(middleOf) : [0];
    const most = Math.max(...heights.map(Math.abs));
    this.high = field.name.startsWith('alpha')
      ? Math.max(most, 1)
      : Math.min(most > 0 ? roundedUp(most * 1.3) : reachOf(field, 0)[1], field.max);
    this.low = Math.min(...heights) < 0 ? -this.high : 0;
    this.graph = el('div', {
      className: this.isPlot ? 'graph' : 'graph flat',
      title: 'Click to add a key',
      onpointerdown: (/** @type {PointerEvent} */ event) => this.addAt(event),
    });
    this.graph.classList.toggle('timed', along === 'time' && this.start === 0);
    this.graph.style.setProperty('--span', `${this.end}`);
    this.details = el('div');
    this.element = stack(this.graph, this.details);
    this.draw();
    this.drawDetails();
  }

  get chosen() {
    return Math.min(chosenKeys.get(this.id) ?? 0, this.track.keys.length - 1);
  }

  /** @param {import('./store.js').Gesture} [gesture] */
  commit(gesture) {
    this.draw();
    this.put(trackValue(this.track), gesture);
  }

  /** @param {number} time */
  valueAt(time) {
    const { track } = this;
    if (this.isGradient) {
      return hexOf(
        [0, 1, 2, 3].map((i) =>
          clamp(
            sample(track, time, (value) => colorOf(value)?.[i] ?? 0),
            0,
            255,
          ),
        ),
      );
    }
    return this.isPlot
      ? tidy(sample(track, time, middleOf))
      : (track.keys.findLast((key) => key.time <= time) ?? track.keys[0]).value;
  }

  /**
   * Keys keep their order, and a range keeps its width.
   * @param {number} index
   * @param {number} x
   * @param {number} y
   */
  move(index, x, y) {
    const { keys } = this.track;
    const key = keys[index];
    const grain = roundedUp((this.end - this.start) / 200);
    const time = Math.round((this.start + x * (this.end - this.start)) / grain) * grain;
    key.time = tidy(
      clamp(
        time,
        (keys[index - 1]?.time ?? this.start - grain) + grain,
        (keys[index + 1]?.time ?? this.end + grain) - grain,
      ),
    );
    if (this.isPlot) {
      const step = roundedUp(this.high / 200);
      const by =
        Math.round((this.high - clamp(y, 0, 1) * (this.high - this.low)) / step) * step -
        middleOf(key.value);
      const moved = (/** @type {number} */ value) =>
        Number(clamp(value + by, this.field.min, this.field.max).toFixed(6));
      key.value = isNumber(key.value)
        ? moved(key.value)
        : (Array.isArray(key.value) ? key.value : [key.value.min, key.value.max]).map(moved);
    }
  }

  /** @param {number} index */
  placeOf(index) {
    const { time, value } = this.track.keys[index];
    return [
      (time - this.start) / (this.end - this.start),
      this.isPlot ? (this.high - middleOf(value)) / (this.high - this.low) : 0.5,
    ];
  }

  /** @param {PointerEvent} event @param {number} index @param {object} id */
  grab(event, index, id) {
    chosenKeys.set(this.id, index);
    this.drawDetails();
    drag(event, this.graph, (x, y, isLast) => {
      this.move(index, x, y);
      this.commit({ id, goesOn: !isLast });
    });
  }

  /** @param {number} time @param {object} id */
  add(time, id = {}) {
    const { keys } = this.track;
    if (keys.some((key) => Math.abs(key.time - time) < (this.end - this.start) / 100)) {
      return -1;
    }
    const index = keys.filter((key) => key.time < time).length;
    keys.splice(index, 0, { time, value: this.valueAt(time) });
    chosenKeys.set(this.id, index);
    this.commit({ id, goesOn: false });
    return index;
  }

  /** @param {PointerEvent} event */
  addAt(event) {
    const { left, top, width, height } = this.graph.getBoundingClientRect();
    const id = {};
    const time = Number(
      (this.start + ((event.clientX - left) / width) * (this.end - this.start)).toFixed(2),
    );
    const index = event.target === this.graph && event.button === 0 ? this.add(time, id) : -1;
    if (index >= 0) {
      this.move(index, this.placeOf(index)[0], (event.clientY - top) / height);
      this.commit({ id, goesOn: false });
      this.grab(event, index, id);
    }
  }

  /** @param {number} index */
  remove(index) {
    const { keys } = this.track;
    if (keys.length > 1) {
      keys.splice(index, 1);
      keys.length === 1 ? this.put(keys[0].value) : this.commit();
    }
  }

  /** @param {KeyboardEvent} event @param {number} index */
  press(event, index) {
    const way = ARROWS[event.key];
    if (way) {
      const [x, y] = this.placeOf(index);
      this.move(index, x + way[0] / 50, y + way[1] / 50);
      this.commit();
    } else if (event.key === 'Delete' || event.key === 'Backspace') {
      this.remove(index);
    } else {
      return;
    }
    event.preventDefault();
  }

  draw() {
    const shares = Array.from({ length: 101 }, (_, i) => i / 100);
    const at = (/** @type {number} */ share) =>
      this.valueAt(this.start + share * (this.end - this.start));
    if (this.isGradient) {
      this.graph.style.background = `linear-gradient(to right, ${shares.map(at).join()}), var(--checker)`;
    }
    refill(this.graph, [
      this.isPlot &&
        plot(
          'polyline',
          shares.map((share) => [share, (this.high - at(share)) / (this.high - this.low)]),
        ),
      el(
        'small',
        {},
        [
          this.isPlot && `${this.low} to ${this.high}`,
          this.field.control.along === 'time' && `over ${tidy(this.end)} s`,
        ]
          .filter(Boolean)
          .join(', '),
      ),
      ...this.track.keys.map((key, index) => {
        const marker = el('button', {
          className: 'key',
          'aria-label': `${this.field.name} key ${index + 1}`,
          'aria-pressed': index === this.chosen,
          title: 'Drag it; a right click removes it',
          onpointerdown: (/** @type {PointerEvent} */ event) =>
            event.button === 0 && this.grab(event, index, {}),
          onclick: () => this.choose(index),
          onkeydown: (/** @type {KeyboardEvent} */ event) => this.press(event, index),
          oncontextmenu: () => (this.remove(index), false),
        });
        const [x, y] = this.placeOf(index);
        Object.assign(
          marker.style,
          { left: `${100 * x}%`, top: `${100 * y}%` },
          this.isGradient && {
            background: hexOf([...(colorOf(key.value) ?? []).slice(0, 3), 255]),
          },
        );
        return marker;
      }),
    ]);
  }

  /** @param {number} index */
  choose(index) {
    chosenKeys.set(this.id, index);
    this.draw();
    this.drawDetails();
  }

  drawDetails() {
    const { field, track } = this;
    const key = track.keys[this.chosen];
    const own = controlFor(
      { ...field, name: `${field.name} value`, scale: this.high / 2.5 },
      key.value,
      (value, gesture) => {
        key.value = value ?? key.value;
        value?.$yaml ? this.put(trackValue(track)) : this.commit(gesture);
      },
    );
    const time = el('input', {
      type: 'text',
      className: 'number',
      'aria-label': `${field.name} key time`,
      defaultValue: tidy(key.time),
      title:
        pick(field.control.along, {
          unit: 'From 0 at the start to 1 at the end',
          speed: 'The speed',
        }) ?? 'Seconds',
      onchange: () => {
        key.time = Number.isFinite(Number(time.value)) ? Number(time.value) : key.time;
        track.keys.sort((a, b) => a.time - b.time);
        this.commit();
      },
    });
    const easing = el(
      'select',
      {
        'aria-label': `${field.name} interpolation`,
        onchange: () => {
          track.rest.interpolation = easing.value;
          this.commit();
        },
      },
      ...catalog.interpolations.map(
        (/** @type {string} */ word) =>
          new Option(spaced(word), word, false, word === track.rest.interpolation),
      ),
    );
    const next = track.keys[this.chosen + 1]?.time ?? this.end;
    const between =
      next > key.time
        ? (key.time + next) / 2
        : (key.time + (track.keys[this.chosen - 1]?.time ?? 0)) / 2;
    refill(this.details, [
      stack(
        own,
        line(
          'at',
          time,
          easing,
          field.control.along === 'unit' && this.isPlot && shapeMenu(field, this.put),
          icon('+', 'Add a key', () => this.add(tidy(between))),
          icon('\u2212', 'Remove this key', () => this.remove(this.chosen)),
        ),
      ),
    ]);
  }
}

/** @param {any} field @param {import('./controls.js').Put} put */
function shapeMenu(field, put) {
  const select = el(
    'select',
    {
      'aria-label': `${field.name} shape`,
      onchange: () => put(Object.values(SHAPES)[select.selectedIndex - 1]),
    },
    new Option('shape\u2026'),
    ...Object.keys(SHAPES).map((name) => new Option(name)),
  );
  return select;
}

/**
 * @param {string} id
 * @param {any} field
 * @param {Track} track
 * @param {import('./controls.js').Put} put
 * @returns {HTMLElement | null} null if its times are not plain numbers
 */
export function trackControl(id, field, track, put) {
  const isPlain = track.keys.length > 0 && track.keys.every(({ time }) => Number.isFinite(time));
  return isPlain ? new TrackEditor(id, field, track, put).element : null;
}
