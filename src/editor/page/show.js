// Asks for the scene's frames, and hands them to the player as they come.
import { call, catalog, follow, pageId } from './api.js';
import { byId, complain } from './dom.js';
import { drawLanes, hiddenLanes, lanes, moveLanes } from './lanes.js';
import { emit, on, state } from './store.js';
import { showProblems } from './text.js';
import { pick, spaced } from './values.js';

/** So long, a wish waits for the first frame of the one before it, or a drag would show none. */
const PATIENCE_MS = 600;

/** @type {('draft' | 'full' | undefined)[]} for each frame, what has come of the latest wish */
let fresh = [];
let latest = 0;
let isAwaited = false;
let isWanted = false;

/** @param {string} className @param {string} text */
const say = (className, text = className) =>
  Object.assign(byId('state'), { className, textContent: text });

function drawReadiness() {
  const color = (/** @type {number} */ i) =>
    pick(fresh[i], { full: '#6fd08c88', draft: '#ffa24a88' }) ?? '#0000';
  const count = player.clip?.frames.length ?? 0;
  const stops = Array.from(
    { length: count },
    (_, i) => `${color(i)} ${(100 * i) / count}% ${(100 * (i + 1)) / count}%`,
  );
  byId('ready').style.background = `linear-gradient(to right, ${stops.join()})`;
}

/** The old frames stay until new ones replace them. @param {any} clip */
function receiveClip(clip) {
  const old = player.clip;
  const isSamePass = old?.pass === byId('pass').value;
  /** @type {string[]} */
  const names = pick(byId('pass').value, {
    color: [],
    six_way: ['six_way_positive', 'six_way_negative', 'emissive'],
  }) ?? [byId('pass').value];
  clip.pass = byId('pass').value;
  clip.images = clip.frames.map((/** @type {number} */ i) => old?.images[i] ?? []);
  clip.passes = Object.fromEntries(
    names.map((name) => [name, (isSamePass && old.passes[name]) || []]),
  );
  player.preview ??= { draft: false, clips: [] };
  player.time = Math.min(player.time, (clip.frames.length - 1) / clip.fps);
  const isAlike =
    isSamePass &&
    ['name', 'width', 'height', 'fps', 'loop', 'opaque', 'frames', 'ranges'].every(
      (fact) => JSON.stringify(old[fact]) === JSON.stringify(clip[fact]),
    );
  if (isAlike) {
    player.clip = clip;
    return;
  }
  showClip(clip);
  emit('resolved'); // keyframes are laid out along its length
  if (!isSamePass) {
    byId('passes').selectedIndex = Math.min(names.length, 1);
    showClip(clip);
  }
  byId('passes').hidden = names.length < 2;
}

/** @param {any} frame */
function receiveFrame({ index, draft, images, passes, lanes: facts }) {
  const { clip } = player;
  clip.images[index] = images;
  for (const name of Object.keys(clip.passes)) {
    clip.passes[name][index] = passes[name];
  }
  fresh[index] = draft ? 'draft' : 'full';
  lanes.frames[index] = facts;
  const own = Object.fromEntries(Object.keys(clip.passes).map((name) => [name, [passes[name]]]));
  player.planes[index] = chosenImages({ images: [images], passes: own })[0].flatMap((image) =>
    image ? [loadPlane(image)] : [],
  );
  if (index === player.index) {
    player.index = -1;
    showTime(player.time);
  }
}

let isDrawPlanned = false;

function planDraw() {
  if (!isDrawPlanned) {
    isDrawPlanned = true;
    setTimeout(() => {
      isDrawPlanned = false;
      drawReadiness();
      drawLanes();
    }, 100);
  }
}

/** @param {any} scene */
function receiveScene({ resolved, overridden, variants }) {
  const chosen = byId('variant').value;
  if ([...byId('variant').options].map(({ value }) => value).join() !== variants.join()) {
    byId('variant').replaceChildren(
      ...variants.map(
        (/** @type {string} */ name) =>
          new Option(name || 'the scene itself', name, false, name === chosen),
      ),
    );
  }
  byId('variant').hidden = variants.length < 2;
  if (
    JSON.stringify([resolved, overridden]) !== JSON.stringify([state.resolved, state.overridden])
  ) {
    Object.assign(state, { resolved, overridden });
    emit('resolved');
  }
}

/** @param {number} wish */
function release(wish) {
  if (wish === latest && isAwaited) {
    isAwaited = false;
    if (isWanted) {
      show();
    }
  }
}

async function show() {
  isWanted = isAwaited;
  if (isAwaited || !state.file) {
    return;
  }
  const wish = ++latest;
  isAwaited = true;
  fresh = [];
  setTimeout(() => release(wish), PATIENCE_MS);
  say('working', 'drawing');
  let hasFailed = false;
  const feed = await call('show', {
    page: pageId,
    file: state.file,
    text: state.text,
    time: player.time,
    dragging: state.isDragging,
    variant: byId('variant').value,
    pass: byId('pass').value,
    hidden: hiddenLanes(),
  }).catch(complain);
  await follow(
    feed,
    {
      scene: receiveScene,
      clip: receiveClip,
      lanes: (all) => (lanes.all = all),
      progress: ({ stage, done }) => say('working', `${stage} ${Math.round(100 * done)}%`),
      problems: (problems) => {
        hasFailed = problems.some((/** @type {any} */ { error }) => error);
        showProblems(problems);
      },
      frame: (frame) => {
        receiveFrame(frame);
        planDraw();
        release(wish);
      },
    },
    () => wish === latest,
  ).catch(complain);
  if (wish === latest) {
    fresh = hasFailed ? player.planes.map(() => 'draft') : fresh;
    say(hasFailed ? 'error' : 'ready');
    release(wish);
  }
}

player.mayShow = (index) => !state.isDragging && (index === player.index || Boolean(fresh[index]));
player.onFrame = () => {
  moveLanes();
  const isSmall = fresh[player.index] === 'draft';
  if (view.draft !== isSmall) {
    view.draft = isSmall;
    setZoom(view.zoom);
  }
};
lanes.onChange = show;
byId('pass').append(
  ...catalog.passes.map((/** @type {string} */ name) => new Option(spaced(name), name)),
);
byId('pass').onchange = byId('variant').onchange = show;
on('opened', () => {
  ++latest;
  isAwaited = false;
  Object.assign(player, { clip: null, time: 0 });
  byId('cover').hidden = byId('light').hidden = true;
  setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
});
on('text', show);
