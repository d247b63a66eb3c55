// The scene that is open. Its text is the only truth: every change is a new text.
import { call } from './api.js';
import { ask, byId, complain } from './dom.js';
import { controlWithin, isMap, speltOut } from './values.js';

/** @typedef {(string | number)[]} Path */
/** @typedef {(document: any) => void} Step */
/** @typedef {{id: unknown, goesOn: boolean}} Gesture changes with one id are undone together */

export const state = {
  file: '',
  path: '', // as messages name it
  text: '',
  saved: { text: '', stamp: '' },
  /** @type {any} the file's own values; null while its text is no valid YAML */
  own: null,
  /** @type {any} with those of the files that it includes */
  merged: null,
  /** @type {Record<string, (number | null)[]>} for each item of `merged`, its index in `own` */
  origins: {},
  /** @type {any} with parameters and implied values filled in */
  resolved: null,
  /** @type {string[]} the paths that the variant which is showing sets */
  overridden: [],
  /** @type {Path} a list and an index; empty for the scene itself */
  selected: [],
  /** @type {string[]} the files in the folder */
  files: [],
  /** @type {string[]} */ undo: [],
  /** @type {string[]} */ redo: [],
  isDragging: false,
};

const events = new EventTarget();

/** @param {string} names with spaces between them @param {() => void} listener */
export const on = (names, listener) =>
  names.split(' ').forEach((name) => events.addEventListener(name, listener));

/** @param {'text' | 'resolved' | 'selected' | 'saved' | 'opened'} name */
export const emit = (name) => events.dispatchEvent(new Event(name));

/** The scene's own seconds in each that it plays. */
export const pace = () => state.resolved?.time_scale ?? 1;

export const isUnsaved = () => state.file !== '' && state.text !== state.saved.text;

/** @type {Promise<any>} */
let queue = Promise.resolve();

/**
 * Each piece of work sees the text that the last one left.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T | void>}
 */
export function inTurn(work) {
  queue = queue.then(work).catch((error) => {
    complain(error);
    emit('resolved'); // so that the controls show what is true
  });
  return queue;
}

/** @type {unknown} */
let lastGesture = null;

/** @param {any} described @param {Gesture} [gesture] */
function adopt({ text, path, own = null, merged = null, origins = {} }, gesture) {
  Object.assign(state, { text, path, own, merged, origins, isDragging: gesture?.goesOn ?? false });
  const [list, index] = state.selected;
  if (merged && list && !merged[list]?.[index]) {
    state.selected = merged[list]?.length ? [list, merged[list].length - 1] : [];
  }
  emit('text');
}

/** @param {any} described @param {Gesture} [gesture] */
function advance(described, gesture) {
  if (described.text !== state.text && (!gesture || gesture.id !== lastGesture)) {
    state.undo.push(state.text);
    state.redo = [];
    lastGesture = gesture?.id;
  }
  adopt(described, gesture);
}

/** @param {string} text */
const describe = (text) => call('describe', { file: state.file, text });

/** @type {{steps: Step[], gesture?: Gesture} | null} */
let waiting = null;

/**
 * Each step is written before the next, so that a list and one of its items never change at once.
 * Of a gesture's changes that are waiting, only the last is made.
 * @param {Step[]} steps
 * @param {Gesture} [gesture]
 */
export function change(steps, gesture) {
  if (gesture && waiting && waiting.gesture?.id === gesture.id) {
    Object.assign(waiting, { steps, gesture });
    return queue;
  }
  const job = (waiting = { steps, gesture });
  return inTurn(async () => {
    waiting = waiting === job ? null : waiting;
    if (!state.own) {
      throw new Error('The YAML has a mistake. Mend it in the YAML tab, or undo.');
    }
    /** @type {any} */
    let described = state;
    for (const step of job.steps) {
      const document = structuredClone(described.own);
      step(document);
      described = await call('rewrite', { file: state.file, text: described.text, document });
    }
    byId('toast').hidden = true;
    advance(described, job.gesture);
  });
}

/** @param {(text: string) => string} edit @param {Gesture} gesture */
export const changeText = (edit, gesture) =>
  inTurn(async () => advance(await describe(edit(state.text)), gesture));

/** @param {'undo' | 'redo'} from */
export const travel = (from) =>
  inTurn(async () => {
    if (state[from].length > 0) {
      const described = await describe(/** @type {string} */ (state[from].at(-1)));
      state[from].pop();
      state[from === 'undo' ? 'redo' : 'undo'].push(state.text);
      lastGesture = null;
      adopt(described);
    }
  });

/** @param {Path} path */
export function select(path) {
  state.selected = path;
  emit('selected');
}

/**
 * An item that is only included gets one of its name here, which is merged into it.
 * @param {any[]} items
 * @param {string} list
 * @param {number} index
 */
function ownIndex(items, list, index) {
  const { name } = state.merged[list]?.[index] ?? {};
  const known =
    state.origins[list]?.[index] ?? items.findIndex((item) => name && item.name === name);
  if (known < 0 && !name) {
    throw new Error('This comes from an included file and has no name, so change it in that file.');
  }
  return known < 0 ? items.push({ name }) - 1 : known;
}

/**
 * Sets the value at a path of the merged scene, in the file's own. Undefined removes it.
 * @param {any} document
 * @param {Path} path
 * @param {any} value
 */
export function assign(document, path, value) {
  let [holder, inherited] = [document, state.merged];
  /** @type {any} */
  let control = { kind: 'block', record: 'scene' };
  for (const [depth, step] of path.entries()) {
    const key =
      depth === 1 && typeof step === 'number' ? ownIndex(holder, `${path[0]}`, step) : step;
    control = controlWithin(control, step);
    inherited = speltOut(inherited?.[step], control);
    const spelt = speltOut(holder[key], control);
    const keepsShorthand =
      depth === path.length - 2 &&
      !isMap(holder[key]) &&
      isMap(spelt) &&
      path[depth + 1] in spelt &&
      typeof value !== 'object';
    if (depth < path.length - 1 && !keepsShorthand) {
      const items = depth > 0 && Array.isArray(inherited) ? structuredClone(inherited) : [];
      holder = holder[key] = spelt ?? (control?.kind === 'list' ? items : {});
    } else if (value !== undefined) {
      holder[key] = value;
      return;
    } else {
      Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key];
      return;
    }
  }
}

/** @param {Path} path @param {any} value @param {Gesture} [gesture] */
export const setValue = (path, value, gesture) =>
  change([(document) => assign(document, path, value)], gesture);

/**
 * @param {any} document
 * @param {Path} path
 */
export function valueAt(document, path) {
  /** @type {any} */
  let control = { kind: 'block', record: 'scene' };
  let value = document;
  for (const step of path) {
    value = speltOut(value, control)?.[step];
    control = controlWithin(control, step);
  }
  return value;
}

/** @param {Path} path of the merged scene */
export function isOwn(path) {
  const [list, index, ...rest] = path;
  const own =
    typeof index === 'number' ? [list, state.origins[list]?.[index] ?? -1, ...rest] : path;
  return valueAt(state.own, own) !== undefined;
}

/** @param {string} file */
export const open = (file) =>
  inTurn(async () => {
    const saved = await call('open', { file });
    const described = await call('describe', { file, text: saved.text });
    const first = ['emitters', 'volumes', 'beams'].find((list) => described.merged?.[list]?.length);
    Object.assign(state, {
      file,
      saved,
      undo: [],
      redo: [],
      resolved: null,
      selected: first ? [first, 0] : [],
    });
    emit('opened');
    adopt(described);
    return true;
  });

/**
 * Taking the file's text can be undone, so neither answer loses anything at once.
 * @param {string} stamp of the file as it is now
 * @returns {Promise<boolean>} whether the page's text still stands
 */
async function meetChange(stamp) {
  const saved = stamp ? await call('open', { file: state.file }) : { text: '', stamp };
  const clashes = isUnsaved() && stamp && ![state.text, state.saved.text].includes(saved.text);
  const takesFile = clashes
    ? (await ask(
        'The file has changed',
        `Another program has changed ${state.file}, and you have unsaved changes here.`,
        ['Take the file', 'Keep mine'],
      )) !== 'Keep mine'
    : stamp && !isUnsaved();
  state.saved = saved;
  if (takesFile) {
    advance(await describe(saved.text));
  }
  emit('saved');
  return !takesFile;
}

export const save = () =>
  inTurn(async () => {
    for (;;) {
      const { file, text } = state;
      const { stamp } = await call('save', { file, text, stamp: state.saved.stamp });
      if (stamp) {
        state.saved = { text, stamp };
        emit('saved');
        return true;
      }
      if (!(await meetChange((await call('stamp', { file })).stamp))) {
        return false;
      }
    }
  });

/** Looks for what other programs have done to the scene, and to the files that it reads. */
export const checkDisk = () =>
  inTurn(async () => {
    const found = state.file && (await call('stamp', { file: state.file }));
    if (found && found.stamp !== state.saved.stamp) {
      await meetChange(found.stamp);
    } else if (found?.inputsChanged) {
      adopt(await describe(state.text));
    }
  });
