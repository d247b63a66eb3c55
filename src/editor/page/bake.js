// The Bake dialog, which runs `pfxrender sheet` and shows the command.
import { call, catalog, follow } from './api.js';
import { dialog, el } from './dom.js';
import { inTurn, isUnsaved, save, state } from './store.js';
import { spaced } from './values.js';

const PREMULTIPLIED =
  'Its alpha is premultiplied, so an image viewer may not show its glow. The engine does.';

/** @type {Map<string, Record<string, any>>} what was last chosen for each file */
const remembered = new Map();

/**
 * @param {Record<string, any>} choices
 * @param {string} name
 * @param {string[]} words
 */
function choiceOf(choices, name, words) {
  const select = el(
    'select',
    { 'aria-label': name, onchange: () => (choices[name] = select.value) },
    new Option(
      name === 'engine'
        ? (state.resolved?.sheet?.engine ?? 'none: a PNG and its JSON')
        : 'as the scene says',
      '',
    ),
    ...words.map((word) => new Option(word, word, false, word === choices[name])),
  );
  return select;
}

/** @param {Record<string, any>} choices */
function form(choices) {
  const output = el('input', {
    type: 'text',
    'aria-label': 'output',
    value: choices.output,
    oninput: () => (choices.output = output.value),
  });
  const chosen = new Set(
    choices.passes ? choices.passes.split(',') : (state.resolved?.sheet?.pass ?? ['color']),
  );
  const passes = catalog.passes.map((/** @type {string} */ pass) =>
    el(
      'label',
      {},
      el('input', {
        type: 'checkbox',
        checked: chosen.has(pass),
        onchange: () => {
          chosen.has(pass) ? chosen.delete(pass) : chosen.add(pass);
          choices.passes = [...chosen].join() || 'color';
        },
      }),
      spaced(pass),
    ),
  );
  const fit = el('input', {
    type: 'checkbox',
    checked: choices.fit,
    onchange: () => (choices.fit = fit.checked),
  });
  return el(
    'div',
    { className: 'form' },
    'File',
    output,
    'Size of a frame',
    choiceOf(
      choices,
      'size',
      [32, 64, 128, 256, 512].map((side) => `${side}x${side}`),
    ),
    'Grid of frames',
    choiceOf(choices, 'grid', ['4x4', '5x5', '6x6', '8x4', '8x8', '16x8', '16x16']),
    'Engine',
    choiceOf(choices, 'engine', Object.keys(catalog.engines)),
    'Passes',
    el('div', { className: 'choices' }, ...passes),
    'Framing',
    el('label', {}, fit, 'Fit the whole effect into the frame'),
  );
}

export function openBake() {
  const { file } = state;
  const choices = remembered.get(file) ?? {
    file,
    output: file.replace(/([^/]*)\.\w+$/, 'baked/$1.png'),
    fit: false,
  };
  remembered.set(file, choices);
  const command = el('pre', {
    id: 'command',
    title: 'Run in the folder where the editor was started, this does the same',
  });
  const result = el('pre', { id: 'baked', hidden: true, role: 'status' });
  const sheet = el('img', { id: 'sheet', alt: 'The sheet', hidden: true });
  sheet.onload = () => (sheet.hidden = false);
  const bar = el('progress', { hidden: true });
  const tell = (/** @type {string[]} */ lines) =>
    Object.assign(result, { hidden: false, textContent: lines.join('\n') });
  const describe = () =>
    inTurn(
      async () =>
        (command.textContent = await call('command', choices).catch((error) => error.message)),
    );

  const bake = async () => {
    if (isUnsaved() && !(await save())) {
      return;
    }
    /** @type {string[]} */
    let said = [];
    Object.assign(bar, { hidden: false, value: 0 });
    start.disabled = sheet.hidden = true;
    try {
      await follow(await call('bake', choices), {
        progress: ({ stage, done }) => {
          bar.value = done;
          tell([stage]);
        },
        problems: (problems) => (said = problems.map((/** @type {any} */ { text }) => text)),
        files: (files) => {
          const engine = choices.engine || state.resolved?.sheet?.engine;
          const isLight = (catalog.engines[engine] ?? state.resolved?.alpha) === 'premultiplied';
          tell([
            files.length > 0 ? `Wrote ${files.join(', ')}` : 'Nothing was written.',
            ...(isLight && files.length > 0 ? [PREMULTIPLIED] : []),
            ...said,
          ]);
          const kind = isLight ? 'light' : 'sheet';
          sheet.src = `${kind}/${encodeURIComponent(choices.output)}?${Date.now()}`;
        },
      });
    } catch (error) {
      tell([/** @type {Error} */ (error).message]);
    }
    bar.hidden = true;
    start.disabled = false;
  };
  const start = el(
    'button',
    { id: 'start-bake', className: 'primary', onclick: bake },
    isUnsaved() ? 'Save and bake' : 'Bake',
  );
  const fields = form(choices);
  fields.oninput = fields.onchange = describe;
  describe();
  dialog('Bake a sprite sheet', (close) => [
    fields,
    command,
    bar,
    sheet,
    result,
    el('div', { className: 'group' }, el('button', { onclick: () => close() }, 'Close'), start),
  ]).then(() => start.disabled && call('stop', {}));
}
