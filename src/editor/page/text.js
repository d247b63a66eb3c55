// The YAML tab, and the problems, which lead to their lines in it.
import { byId, el } from './dom.js';
import { changeText, on, state } from './store.js';

/** Typing is undone in runs, which a pause this long ends. */
const PAUSE_MS = 800;

const area = /** @type {HTMLTextAreaElement} */ (byId('text'));
/** @type {any[]} */
let problems = [];
let run = { id: {}, at: 0 };
let pending = 0;

/**
 * A text area has only line feeds, so what was typed is put into the true text, whose other line
 * ends then stay as they are.
 * @param {string} text
 * @param {string} typed
 */
function withTyped(text, typed) {
  const units = text.match(/\r\n|[^]/g) ?? [];
  const isAlike = (/** @type {string} */ unit, /** @type {string} */ char) =>
    unit.replace(/\r\n?/, '\n') === char;
  const most = Math.min(units.length, typed.length);
  let [head, tail] = [0, 0];
  while (head < most && isAlike(units[head], typed[head])) {
    ++head;
  }
  while (
    head + tail < most &&
    isAlike(units[units.length - 1 - tail], typed[typed.length - 1 - tail])
  ) {
    ++tail;
  }
  const middle = typed
    .slice(head, typed.length - tail)
    .replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
  return units.slice(0, head).join('') + middle + units.slice(units.length - tail).join('');
}

function drawGutter() {
  const count = area.value.split('\n').length;
  byId('gutter').replaceChildren(
    ...Array.from({ length: count }, (_, i) => {
      const here = problems.filter(({ file, line }) => file === state.path && line === i + 1);
      const className = here.some(({ error }) => error) ? 'error' : 'warning';
      return here.length > 0
        ? el('div', { className, title: here[0].message }, `${i + 1}`)
        : `${i + 1}\n`;
    }),
  );
  byId('gutter').scrollTop = area.scrollTop;
}

/** @param {boolean} isText */
export function showTab(isText) {
  byId('text-pane').hidden = !isText;
  byId('inspector').hidden = byId('search').hidden = byId('help').hidden = isText;
  byId('show-text').ariaPressed = isText;
  byId('show-controls').ariaPressed = !isText;
  drawGutter();
}

/** @param {number} line @param {number} column */
function goTo(line, column) {
  showTab(true);
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const text = lines[line - 1] ?? '';
  area.focus();
  area.setSelectionRange(
    start + [...text].slice(0, column - 1).join('').length,
    start + text.length,
  );
  area.scrollTop = (line - 8) * parseFloat(getComputedStyle(area).lineHeight);
}

/** @param {any[]} all */
export function showProblems(all) {
  const isEmpty = (/** @type {any} */ { message }) => message.endsWith("has no 'emitters'");
  const found = all.map((one) =>
    isEmpty(one) ? { message: 'Click + Add, on the left, to start.', file: state.path } : one,
  );
  problems = found;
  byId('problems').hidden = found.length === 0;
  byId('problems').replaceChildren(
    ...found.map(({ error, message, file, line, column }) => {
      const isHere = file === state.path && line > 0;
      const place = isHere
        ? `line ${line}`
        : file === state.path
          ? ''
          : `${file}${line > 0 ? `:${line}` : ''}`;
      return el(
        'button',
        { className: error ? 'error' : 'warning', onclick: () => isHere && goTo(line, column) },
        place && el('b', {}, place),
        message,
      );
    }),
  );
  drawGutter();
}

area.oninput = async () => {
  run = { id: Date.now() - run.at < PAUSE_MS ? run.id : {}, at: Date.now() };
  ++pending;
  await changeText((text) => withTyped(text, area.value), { id: run.id, goesOn: false });
  --pending;
};
area.onscroll = () => (byId('gutter').scrollTop = area.scrollTop);
byId('show-text').onclick = () => showTab(true);
byId('show-controls').onclick = () => showTab(false);
on('opened', () => showProblems([]));
on('text', () => {
  if (pending === 0 && area.value !== state.text.replace(/\r\n?/g, '\n')) {
    const { selectionStart } = area;
    area.value = state.text;
    area.setSelectionRange(selectionStart, selectionStart);
  }
  drawGutter();
});
