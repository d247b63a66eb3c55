// Making elements. Text is only ever set as text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties those with a hyphen in their names are attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes('-') || name === 'list') {
      element.setAttribute(name, value);
    } else {
      Object.assign(element, { [name]: value });
    }
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
export const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @param {string} id
 * @returns {any}
 */
export const byId = (id) => document.getElementById(id);

/**
 * A small button with a sign on it.
 * @param {string} sign
 * @param {string} title
 * @param {() => void} act
 * @param {boolean} [isOn]
 */
export function icon(sign, title, act, isOn) {
  const pressed = isOn === undefined ? {} : { 'aria-pressed': isOn };
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault(); // or one in a summary would fold it
    act();
  };
  return el('button', { className: 'icon', title, 'aria-label': title, onclick, ...pressed }, sign);
}

/**
 * A shape in a box from 0 to 1, which is stretched over its parent.
 * @param {'polyline' | 'polygon'} kind
 * @param {number[][]} points
 */
export function plot(kind, points) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', '0 0 1 1');
  svg.setAttribute('preserveAspectRatio', 'none');
  const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, kind));
  shape.setAttribute('points', points.join(' '));
  return svg;
}

/**
 * Follows the pointer until it is let go, in shares of an element's width and height.
 * @param {PointerEvent} start
 * @param {Element} frame
 * @param {(x: number, y: number, isLast: boolean) => void} move
 */
export function drag(start, frame, move) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const done = new AbortController();
  let hasMoved = false;
  const follow = (/** @type {PointerEvent} */ { clientX, clientY, type }) => {
    hasMoved ||= Math.hypot(clientX - start.clientX, clientY - start.clientY) > 2;
    if (type !== 'pointermove') {
      done.abort();
    }
    if (hasMoved) {
      move((clientX - left) / width, (clientY - top) / height, type !== 'pointermove');
    }
  };
  addEventListener('pointermove', follow, { signal: done.signal });
  addEventListener('pointerup', follow, { signal: done.signal });
}

/**
 * The same, measured from where it was pressed.
 * @type {typeof drag}
 */
export function dragBy(start, frame, move) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const [x0, y0] = [(start.clientX - left) / width, (start.clientY - top) / height];
  drag(start, frame, (x, y, isLast) => move(x - x0, y - y0, isLast));
}

/** @type {Record<string, number[] | undefined>} right and down */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Replaces an element's children. The keyboard's focus, and what is selected in a box, go to the one
 * that is labelled alike.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  const mark = (/** @type {Element} */ element) =>
    [
      element.closest('[data-path]')?.getAttribute('data-path'),
      element.tagName,
      element.getAttribute('aria-label'),
    ].join();
  const focused = /** @type {HTMLInputElement | null} */ (document.activeElement);
  const wanted = focused && parent.contains(focused) ? mark(focused) : null;
  const { scrollTop } = parent;
  parent.replaceChildren(...present(children));
  parent.scrollTop = scrollTop;
  const all = wanted ? [...parent.querySelectorAll('button, input, select, summary')] : [];
  const alike = /** @type {HTMLInputElement | undefined} */ (
    all.find((one) => mark(one) === wanted)
  );
  alike?.focus({ preventScroll: true });
  if (focused?.type === 'text' && alike?.type === 'text') {
    const end =
      focused.selectionEnd === focused.value.length ? alike.value.length : focused.selectionEnd;
    alike.setSelectionRange(focused.selectionStart, end);
  }
}

let toastTimer = 0;

/** @param {any} error */
export function complain(error) {
  Object.assign(byId('toast'), { hidden: false, textContent: error.message ?? error });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), 7000);
}

/**
 * Shows a dialog until a button or Escape closes it.
 * @param {string} title
 * @param {(close: (answer?: any) => void) => Child[]} fill
 * @returns {Promise<any>} the answer
 */
export function dialog(title, fill) {
  return new Promise((resolve) => {
    const box = el('dialog', { 'data-own-keys': '', 'aria-label': title }, el('h2', {}, title));
    box.onclose = () => {
      box.remove();
      resolve(undefined);
    };
    box.append(
      ...present(
        fill((answer) => {
          resolve(answer);
          box.close();
        }),
      ),
    );
    document.body.appendChild(box).showModal();
  });
}

/**
 * @param {string} title
 * @param {string} question
 * @param {string[]} answers the first is the safe one
 * @returns {Promise<string | undefined>}
 */
export function ask(title, question, answers) {
  return dialog(title, (close) => [
    el('p', {}, question),
    el(
      'div',
      { className: 'group' },
      ...answers.map((answer) => el('button', { onclick: () => close(answer) }, answer)),
    ),
  ]);
}
