// The timeline, with a lane for each emitter, beam and volume; and their handles in the picture.
import { ARROWS, byId, complain, drag, dragBy, el, plot, refill } from './dom.js';
import { itemsOf } from './items.js';
import { on, pace, select, setValue, state, valueAt } from './store.js';
import { clamp, isNumber, roundedUp, tidy, trackOf, trackValue } from './values.js';

export const lanes = {
  /** @type {{label: string, list: string, index: number}[]} */
  all: [],
  /** @type {any[][]} for each frame and lane: how much there is, and where it is */
  frames: [],
  onChange: () => {},
};

/** @type {Set<string>} */ const hidden = new Set();
/** @type {Set<string>} */ const soloed = new Set();
/** @type {Map<string, number[]>} the amounts of each, from when it was last showing */
const amounts = new Map();
const handles = byId('picture').appendChild(el('div'));
let isPressed = false;

export function hiddenLanes() {
  const labels = lanes.all.map(({ label }) => label);
  const hasSolo = labels.some((label) => soloed.has(label));
  return labels.filter((label) => (hasSolo ? !soloed.has(label) : hidden.has(label)));
}

/** @param {{list: string, index: number}} lane */
const isSelected = ({ list, index }) => state.selected.join() === [list, index].join();

const playedSeconds = () => timeOf(player.clip.frames.length);

/** @param {string} sign @param {string} title @param {Set<string>} set @param {string} label */
function toggle(sign, title, set, label) {
  return el(
    'button',
    {
      title,
      'aria-label': `${title} ${label}`,
      'aria-pressed': set.has(label),
      onclick: () => {
        set.has(label) ? set.delete(label) : set.add(label);
        drawLanes();
        lanes.onChange();
      },
    },
    sign,
  );
}

/** Dragging it changes when the thing starts. @param {any} lane @param {HTMLElement} strip */
function startMarker({ list, index, label }, strip) {
  const path = [list, index, 'start'];
  const start = valueAt(state.merged, path) ?? 0;
  if (list === 'volumes' || !isNumber(start)) {
    return null;
  }
  const place = (/** @type {number} */ time) => {
    marker.style.left = `${100 * clamp((time / pace() - player.clip.start) / playedSeconds(), 0.005, 0.995)}%`;
    return Number(time.toFixed(2));
  };
  const marker = el('button', {
    className: 'start',
    title: 'Drag to change when it starts',
    'aria-label': `Start of ${label}`,
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      event.stopPropagation();
      const id = {};
      drag(event, strip, (x, _, isLast) =>
        setValue(path, place((player.clip.start + clamp(x, 0, 1) * playedSeconds()) * pace()), {
          id,
          goesOn: !isLast,
        }),
      );
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const way = ARROWS[event.key];
      if (way) {
        event.preventDefault();
        setValue(path, place(start + 0.05 * way[0]));
      }
    },
  });
  place(start);
  return marker;
}

/** @param {any} lane @param {number} i */
function laneRow(lane, i) {
  const { label, list, index } = lane;
  const isOff = hiddenLanes().includes(label);
  if (!isOff) {
    amounts.set(
      label,
      player.clip.frames.map(
        (/** @type {number} */ frame) => lanes.frames[frame]?.[i]?.amount ?? 0,
      ),
    );
  }
  const values = amounts.get(label) ?? [];
  const peak = Math.max(...values, 1);
  const points = values.flatMap((value, frame) =>
    [frame, frame + 1].map((x) => [x / values.length, value && 0.15 + (0.85 * value) / peak]),
  );
  const seekTo = (/** @type {number} */ x) => seek(indexAt(clamp(x, 0, 0.9999) * playedSeconds()));
  const strip = el(
    'div',
    {
      className: 'strip',
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        const { left, width } = strip.getBoundingClientRect();
        seekTo((event.clientX - left) / width);
        drag(event, strip, seekTo);
      },
    },
    plot(
      'polygon',
      [[0, 0], ...points, [1, 0]].map(([x, y]) => [x, 1 - y]),
    ),
  );
  strip.style.color = `hsl(${(30 + i * 137.5) % 360} 80% 66%)`;
  strip.append(startMarker(lane, strip) ?? '');
  return el(
    'div',
    {
      className: `lane${isOff ? ' off' : ''}${isSelected(lane) ? ' chosen' : ''}`,
      'data-path': label,
    },
    el(
      'button',
      { className: 'title', title: label, onclick: () => select([list, index]) },
      label.replace(/^\w+ '(.*)'$/s, '$1'),
    ),
    toggle('Solo', 'Solo', soloed, label),
    toggle('Hide', 'Hide', hidden, label),
    strip,
  );
}

/**
 * Moves a thing by shares of the picture. Keyframes all move alike.
 * @param {any} lane
 * @param {any} facts
 * @returns {(x: number, y: number, gesture?: import('./store.js').Gesture) => void}
 */
function mover({ list, index }, { right, down }) {
  const position = itemsOf(list)[index].position ?? [0, 0, 0];
  const grain = roundedUp(Math.hypot(...right) / 1000);
  return (x, y, gesture) => {
    const moved = (/** @type {any} */ point) => {
      if (!Array.isArray(point) || !point.every(isNumber)) {
        throw new Error('Its position has a parameter or a sum, so change it in the controls.');
      }
      const all = [0, 1, 2].map((axis) => {
        const by = Math.round((right[axis] * x + down[axis] * y) / grain) * grain;
        return by === 0 ? (point[axis] ?? 0) : tidy(Number(((point[axis] ?? 0) + by).toFixed(6)));
      });
      return all[2] === 0 ? all.slice(0, point.length) : all;
    };
    const track = trackOf(position, 'time');
    try {
      track?.keys.forEach((key) => (key.value = moved(key.value)));
      setValue([list, index, 'position'], track ? trackValue(track) : moved(position), gesture);
    } catch (error) {
      complain(error);
    }
  };
}

/** @param {any} lane @param {number} i */
function handle(lane, i) {
  const facts = () => lanes.frames[player.index]?.[i];
  return el('button', {
    className: `handle${isSelected(lane) ? ' chosen' : ''}`,
    title: lane.label,
    'aria-label': `Move ${lane.label}`,
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      event.stopPropagation();
      select([lane.list, lane.index]);
      const [id, move] = [{}, mover(lane, facts())];
      dragBy(event, byId('picture'), (x, y, isLast) => move(x, y, { id, goesOn: !isLast }));
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const way = ARROWS[event.key];
      if (way) {
        event.preventDefault();
        mover(lane, facts())(way[0] / 100, way[1] / 100);
      }
    },
  });
}

/** To the frame that is showing. */
export function moveLanes() {
  byId('inspector').style.setProperty('--seconds', (player.clip.start + player.time) * pace());
  byId('lanes').style.setProperty('--now', `${(100 * player.time) / playedSeconds()}%`);
  [...handles.children].forEach((/** @type {any} */ button, i) => {
    const at = lanes.frames[player.index]?.[i]?.at;
    button.hidden = !at;
    Object.assign(
      button.style,
      at && { left: `${100 * clamp(at[0], 0, 1)}%`, top: `${100 * clamp(at[1], 0, 1)}%` },
    );
  });
}

export function drawLanes() {
  if (player.clip && !isPressed) {
    refill(byId('lanes'), lanes.all.map(laneRow));
    refill(handles, lanes.all.map(handle));
    moveLanes();
  }
}

// A button that is replaced while it is pressed is never clicked.
addEventListener('pointerdown', () => (isPressed = true), true);
addEventListener(
  'pointerup',
  () =>
    setTimeout(() => {
      isPressed = false;
      drawLanes();
    }),
  true,
);
on('selected', drawLanes);
on('opened', () => {
  [hidden, soloed, amounts].forEach((kept) => kept.clear());
  Object.assign(lanes, { all: [], frames: [] });
  byId('lanes').replaceChildren();
  handles.replaceChildren();
});
