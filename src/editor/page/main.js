// Which view is showing, the buttons at the top, and the keys. The address's # names the scene.
import { call } from './api.js';
import { openBake } from './bake.js';
import './camera.js';
import { ask, byId, complain } from './dom.js';
import { showHome } from './home.js';
import './inspector.js';
import { copySelected } from './items.js';
import './outline.js';
import './show.js';
import { checkDisk, inTurn, isUnsaved, on, open, save, state, travel } from './store.js';
import { showTab } from './text.js';

const DISK_CHECK_MS = 700;

async function mayLeave() {
  await inTurn(async () => {});
  const answer =
    isUnsaved() &&
    (await ask('Save your changes?', `${state.file} has unsaved changes.`, [
      'Save',
      'Discard them',
      'Stay',
    ]));
  return !isUnsaved() || answer === 'Discard them' || (answer === 'Save' && (await save()));
}

/** @param {boolean} isFirst */
async function route(isFirst) {
  if (!(await mayLeave())) {
    history.replaceState(null, '', `#${encodeURIComponent(state.file)}`);
    return;
  }
  const { folder, first, names } = await call('files');
  const file = decodeURIComponent(location.hash.slice(1)) || (isFirst ? first : '');
  history.replaceState(null, '', `#${encodeURIComponent(file)}`);
  Object.assign(state, { file: '', files: names });
  byId('folder').textContent = folder;
  const isOpen = file !== '' && (await open(file));
  byId('editor').hidden = !isOpen;
  byId('home').hidden = isOpen;
  if (!isOpen) {
    showHome();
  }
}

async function watchDisk() {
  await checkDisk();
  setTimeout(watchDisk, DISK_CHECK_MS);
}

/** What has been typed into a box counts, though Enter was not pressed. */
function saveAll() {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  if (focused.type === 'text' && focused.value !== focused.defaultValue) {
    focused.dispatchEvent(new Event('change', { bubbles: true }));
  }
  save();
}

/** @type {Record<string, (() => void) | undefined>} with Ctrl or Cmd; a capital with Shift too */
const SHORTCUTS = {
  s: saveAll,
  z: () => travel('undo'),
  Z: () => travel('redo'),
  y: () => travel('redo'),
  d: copySelected,
  b: openBake,
};

addEventListener(
  'keydown',
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!state.file || target.closest('dialog')) {
      return;
    }
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const act = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS[letter];
    const isTyping = target.matches('textarea, [type=text], [type=search]');
    if (act) {
      act();
    } else if (event.key === '/' && !isTyping) {
      showTab(false);
      byId('search').select();
    } else if (event.key === ' ' && target.matches('aside [type=range]')) {
      setPlaying(!player.playing);
    } else {
      return;
    }
    event.preventDefault();
  },
  true,
);
addEventListener('beforeunload', (event) => isUnsaved() && event.preventDefault());
addEventListener('hashchange', () => route(false).catch(complain));
addEventListener('focus', () => call('files').then(({ names }) => (state.files = names), complain));

byId('go-home').onclick = () => (location.hash = '');
byId('undo').onclick = () => travel('undo');
byId('redo').onclick = () => travel('redo');
byId('save').onclick = save;
byId('bake').onclick = openBake;
on('text saved', () => {
  byId('file').textContent = state.file;
  byId('file').classList.toggle('unsaved', isUnsaved());
  byId('undo').disabled = state.undo.length === 0;
  byId('redo').disabled = state.redo.length === 0;
});

await route(true);
watchDisk();
