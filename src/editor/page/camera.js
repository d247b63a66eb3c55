// Dragging the picture swings a perspective camera round its target.
import { byId, dragBy } from './dom.js';
import { on, setValue, state, valueAt } from './store.js';
import { clamp, isNumber } from './values.js';

/** @param {string} name @returns {number[] | null} null if it has keyframes or a parameter */
function fixedPoint(name) {
  const value = valueAt(state.merged, ['camera', name]) ?? state.resolved?.camera?.[name];
  return Array.isArray(value) && value.every(isNumber) ? [...value, 0].slice(0, 3) : null;
}

const canOrbit = () =>
  state.resolved?.camera?.projection === 'perspective' &&
  byId('pass').value !== 'six_way' &&
  Boolean(fixedPoint('position') && fixedPoint('target'));

byId('picture').addEventListener('pointerdown', (/** @type {PointerEvent} */ event) => {
  const [position, target] = [fixedPoint('position'), fixedPoint('target')];
  if (event.button !== 0 || !canOrbit() || !position || !target) {
    return;
  }
  const [x, y, z] = position.map((part, axis) => part - target[axis]);
  const distance = Math.hypot(x, y, z);
  const id = {};
  dragBy(event, byId('picture'), (right, down, isLast) => {
    const turn = Math.atan2(x, z) - Math.PI * right;
    const tilt = clamp(Math.asin(y / distance) + Math.PI * down, -1.55, 1.55);
    const way = [Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), Math.cos(turn) * Math.cos(tilt)];
    const place = way.map((part, axis) => Number((target[axis] + distance * part).toFixed(2)));
    setValue(['camera', 'position'], place, { id, goesOn: !isLast });
  });
});
on('text resolved', () => byId('picture').classList.toggle('orbits', canOrbit()));
