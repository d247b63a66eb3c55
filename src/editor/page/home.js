// The folder's effects and the gallery's, as moving thumbnails.
import { call, catalog, follow, pageId } from './api.js';
import { byId, dialog, el } from './dom.js';
import { state } from './store.js';
import { spaced } from './values.js';

/** @typedef {{card: HTMLElement, wish: object, frames: HTMLImageElement[][], fps: number, count: number}} Thumbnail */

const BLANKS = {
  'new-3d': '# A new effect.\nsize: [256, 256]\nduration: 2\n',
  'new-2d': '# A new effect. Its units are pixels.\nsize: [256, 256]\nduration: 2\ndimensions: 2\n',
};

/** @type {Thumbnail[]} */
let own = [];
/** @type {Set<Thumbnail>} */
const drawn = new Set();
let isLoading = false;

/** @param {string} name @param {object} wish @param {string} title @param {() => void} onclick @returns {Thumbnail} */
function thumbnail(name, wish, title, onclick) {
  const card = el(
    'button',
    { className: 'card', title, onclick },
    el('canvas'),
    el('span', {}, name),
  );
  return { card, wish, frames: [], fps: 30, count: 1 };
}

/** @param {Thumbnail} one */
function isInSight({ card }) {
  const { top, bottom, width } = card.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

/** One at a time, and only those that are in sight. */
async function loadNext() {
  const next = !isLoading && [...own, ...gallery].find((one) => !drawn.has(one) && isInSight(one));
  if (!next) {
    return;
  }
  isLoading = true;
  drawn.add(next);
  await call('show', { page: `${pageId} thumbnail`, ...next.wish })
    .then((feed) =>
      follow(feed, {
        clip: ({ fps, frames }) => Object.assign(next, { fps, count: frames.length }),
        frame: ({ index, images }) => (next.frames[index] = images.map(loadPlane)),
        problems: (problems) =>
          next.card.classList.toggle(
            'broken',
            problems.some((/** @type {any} */ p) => p.error),
          ),
      }),
    )
    .catch(() => next.card.classList.add('broken'));
  isLoading = false;
  loadNext();
}

function play() {
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  for (const { card, frames, fps, count } of byId('home').hidden
    ? []
    : [...drawn].filter(isInSight)) {
    const now = isStill ? count / 3 : ((performance.now() / 1000) * fps) % count;
    const planes = frames.findLast((found, index) => found && index <= now);
    const canvas = /** @type {HTMLCanvasElement} */ (card.firstChild);
    const context = canvas.getContext('2d');
    if (context && planes?.every((image) => image.naturalWidth > 0)) {
      Object.assign(canvas, { width: planes[0].width, height: planes[0].height });
      for (const image of planes) {
        context.drawImage(image, 0, 0);
        context.globalCompositeOperation = 'lighter';
      }
    }
  }
  loadNext();
}

/** @param {string} suggestion @param {object} source @param {string} title */
async function create(suggestion, source, title = 'Name the new effect') {
  let free = suggestion;
  for (let n = 2; state.files.includes(`${free}.yaml`); ++n) {
    free = `${suggestion}_${n}`;
  }
  const name = await dialog(title, (close) => {
    const input = el('input', {
      type: 'text',
      value: free,
      'aria-label': 'Name',
      onfocus: () => input.select(),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
        key !== 'Enter' || (close(input.value), false),
    });
    return [
      input,
      el(
        'div',
        { className: 'group' },
        el('button', { onclick: () => close() }, 'Cancel'),
        el('button', { className: 'primary', onclick: () => close(input.value) }, 'Create'),
      ),
    ];
  });
  if (name?.trim()) {
    const file = `${name.trim().replace(/\.ya?ml$/i, '')}.yaml`;
    await call('create', { file, ...source }).then(
      () => (location.hash = encodeURIComponent(file)),
      ({ message }) => create(suggestion, source, message),
    );
  }
}

const gallery = Object.entries(catalog.gallery).map(([template, summary]) =>
  thumbnail(spaced(template), { template, file: `${template}.yaml` }, summary, () =>
    create(template, { template }),
  ),
);

export function showHome() {
  const scenes = state.files.filter(
    (name) => /\.ya?ml$/i.test(name) && !/(^|\/)_[^/]*$/.test(name),
  );
  own.forEach((one) => drawn.delete(one));
  own = scenes.map((file) =>
    thumbnail(
      file.replace(/\.\w+$/, ''),
      { file },
      file,
      () => (location.hash = encodeURIComponent(file)),
    ),
  );
  byId('own-cards').replaceChildren(...own.map(({ card }) => card));
  byId('no-effects').hidden = own.length > 0;
  document.title = 'pfxrender';
}

byId('gallery-cards').append(...gallery.map(({ card }) => card));
for (const [id, text] of Object.entries(BLANKS)) {
  byId(id).onclick = () => create('effect', { text });
}
setInterval(play, 1000 / 20);
