// The editor, driven by mouse and keyboard, and judged by its picture and by the files that it saves.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { pfxrender, tool, work } from './common.js';
import { open, save, waitForText } from './pages.js';

/** A square of 16 pixels in the middle of 64. */
const SQUARE = `# The author's note.
size: [64, 64]
dimensions: 2
fps: 5
duration: 1
params: {side: 16}   # in pixels
emitters:
  # The one in the middle.
  - name: square
    bursts: [{count: 1}]
    life: 9
    size: $side
    texture: builtin:square
    color: "#336699"  # a calm blue
`;
const CORNER = `  - {name: corner, position: [-24, 24], bursts: [{count: 1}], life: 9, size: 8, color: red, texture: builtin:square}
`;
const [BLUE, RED, NOTHING] = ['51,102,153,255', '255,0,0,255', '0,0,0,0'];

let folders = 0;

/** Opens the editor on a new folder with these files, or on one of them. */
async function edit(t, files, first = Object.keys(files)[0]) {
  const folder = `edited${++folders}`;
  fs.mkdirSync(path.join(work, folder));
  const write = (name, text) => save(path.join(folder, name), text);
  Object.entries(files).forEach(([name, text]) => write(name, text));
  const cwd = path.join(work, folder);
  const server = spawn(process.env.PFXRENDER, ['edit', first, '--no-open'], { cwd });
  const address = `${await once(server.stdout, 'data')}`.trim();
  const page = await open(t, address, { viewport: { width: 1280, height: 720 } });
  t.after(() => server.kill());
  const read = (name = first) => fs.readFileSync(path.join(cwd, name), 'utf8');
  const saved = async (name) => {
    await page.locator('#file.unsaved').waitFor();
    await page.keyboard.press('Control+s');
    await page.locator('#file:not(.unsaved)').waitFor();
    return read(name);
  };
  return { page, folder, write, read, saved };
}

/** Waits for a pixel of the picture of 64 to have a colour. */
function shows(page, x, y, color) {
  return page.waitForFunction(
    ([column, row, wanted]) => {
      const canvas = document.getElementById('cover');
      const { data } = canvas.getContext('2d').getImageData(column, row, 1, 1);
      return !canvas.hidden && canvas.width === 64 && data.join() === wanted;
    },
    [x, y, color],
  );
}

const labelled = (page, label) => page.locator(`[aria-label=${JSON.stringify(label)}]`);

async function type(page, label, text) {
  await labelled(page, label).fill(text);
  await page.keyboard.press('Enter');
}

/** From a share of the element's width, by so many pixels. */
async function dragBy(page, element, share, right, down) {
  await element.hover();
  const { x, y, width, height } = await element.evaluate((found) => {
    const label = JSON.stringify(found.getAttribute('aria-label')); // it may be replaced by now
    return document.querySelector(`[aria-label=${label}]`).getBoundingClientRect().toJSON();
  });
  const [left, top] = [x + share * width, y + height / 2];
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left + right, top + down, { steps: 5 });
  await page.mouse.up();
}

test('a slider changes the picture and the bytes of one value, and is undone as one step', async (t) => {
  const text = SQUARE.replaceAll('\n', '\r\n');
  const { page, saved } = await edit(t, { 'a.yaml': text });
  await shows(page, 32, 32, BLUE);
  await shows(page, 12, 32, NOTHING);

  await dragBy(page, labelled(page, 'side slider'), 0.32, 200, 0);
  await shows(page, 12, 32, BLUE);
  assert.equal(await saved(), text.replace('side: 16', 'side: 50'));
  await page.click('#undo');
  await shows(page, 12, 32, NOTHING);
  assert.equal(await saved(), text);
  await page.keyboard.press('Control+Shift+z');
  await shows(page, 12, 32, BLUE);
});

test('a colour, a texture, a gradient and keyframes are written as a scene has them', async (t) => {
  const { page, saved } = await edit(t, { 'a.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  await labelled(page, 'color').fill('#ff0000');
  await shows(page, 25, 25, RED);
  await labelled(page, 'texture').click();
  await page.locator('dialog button', { hasText: /^ring$/ }).click();
  await shows(page, 32, 32, NOTHING);
  let expected = SQUARE.replace('#336699', '#ff0000').replace('builtin:square', 'builtin:ring');
  assert.equal(await saved(), expected);

  await labelled(page, 'A curve for alpha_over_life').click();
  await dragBy(page, labelled(page, 'alpha_over_life key 2'), 0.5, 0, 120);
  expected += '    alpha_over_life: [1, 0]\n';
  assert.equal(await saved(), expected);

  await labelled(page, 'A curve for color_over_life').click();
  await labelled(page, 'color_over_life value').fill('#00ff00');
  assert.match(
    (await saved()).slice(expected.length),
    /^ {4}color_over_life: \["#00ff00", .*\]\n$/,
  );

  await labelled(page, 'Keyframes for rate').click();
  await type(page, 'rate value', '7');
  assert.match(await saved(), /\n {4}rate: \{keys: \{0: 7, 1: 0\}\}\n$/);
});

test('typing replaces what was selected in a box, though the controls were made anew', async (t) => {
  const { page, saved } = await edit(t, { 'a.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  await labelled(page, 'speed').fill('3');
  await labelled(page, 'life').selectText();
  assert.match(await saved(), /speed: 3\n/);
  await page.keyboard.type('7\n');
  assert.match(await saved(), /life: 7\n/);
});

test('an emitter is soloed, hidden and dragged in the picture', async (t) => {
  const { page, read, saved } = await edit(t, { 'a.yaml': SQUARE + CORNER });
  await shows(page, 8, 8, RED);
  await labelled(page, "Solo emitter 'corner'").click();
  await shows(page, 32, 32, NOTHING);
  await shows(page, 8, 8, RED);
  await labelled(page, "Solo emitter 'corner'").click();
  await labelled(page, "Hide emitter 'corner'").click();
  await shows(page, 8, 8, NOTHING);
  await shows(page, 32, 32, BLUE);
  await labelled(page, "Hide emitter 'corner'").click();
  await shows(page, 8, 8, RED);
  await waitForText(page, '#state', 'ready');
  assert.equal(await page.locator('#file.unsaved').count(), 0);

  const zoom = (await page.locator('#picture').boundingBox()).width / 64;
  await page.waitForTimeout(200);
  await dragBy(page, labelled(page, "Move emitter 'corner'"), 0.5, 48 * zoom, 0);
  await shows(page, 56, 8, RED);
  const before = read();
  const [, x, y] = /position: \[(.*?), (.*?)\]/.exec(await saved());
  assert.ok(Math.abs(x - 24) < 0.5 && Math.abs(y - 24) < 0.5, `${x}, ${y}`);
  assert.equal(read().replace(`${x}, ${y}`, '-24, 24'), before);
});

test('a drag in the picture swings the camera, and text is a texture', async (t) => {
  const { page, saved } = await edit(t, { 'a.yaml': 'size: [64, 64]\nemitters: [{rate: 9}]\n' });
  await page.locator('#picture.orbits').waitFor();
  await waitForText(page, '#state', 'ready');
  const { x, y, width } = await page.locator('#picture').boundingBox();
  await page.mouse.move(x + 0.75 * width, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.25 * width, y + 20, { steps: 3 });
  await page.mouse.up();
  assert.match(await saved(), /camera: \{position: \[5, 1, 0\]\}/);
  await labelled(page, 'texture').click();
  await page.locator('dialog button', { hasText: 'Text' }).first().click();
  await type(page, 'outline', '0.1');
  assert.match(await saved(), /texture: \{text: "128", outline: 0.1\}/);
});

test('emitters are moved, copied, renamed and removed, with their comments', async (t) => {
  const { page, saved } = await edit(t, { 'a.yaml': SQUARE + CORNER });
  const [head, square] = SQUARE.split(/(?<=emitters:\n)/);
  await shows(page, 32, 32, BLUE);
  await page.click('#down');
  assert.equal(await saved(), head + CORNER + square);
  await page.click('#copy');
  await waitForText(page, '#inspector h2', 'square_2');
  await type(page, 'name', '<i>: #x');
  await waitForText(page, '#items button', '<i>: #x');
  assert.ok((await saved()).startsWith(`${head + CORNER + square}  - name: "<i>: #x"\n`));
  await page.click('#remove');
  assert.equal(await saved(), head + CORNER + square);
});

test('an included value is overridden here, and its own file stays as it is', async (t) => {
  const files = { 'a.yaml': 'include: _base.yaml\n', '_base.yaml': SQUARE };
  const { page, read, write, saved } = await edit(t, files);
  await shows(page, 32, 32, BLUE);
  await labelled(page, 'color').fill('#ff0000');
  await shows(page, 32, 32, RED);
  assert.match(await saved(), /^include: _base.yaml\nemitters:.*square.*#ff0000/s);
  assert.equal(read('_base.yaml'), SQUARE);
  write('_base.yaml', SQUARE.replace('16', '60'));
  await shows(page, 4, 4, RED);
});

test('a mistake in the YAML is shown with its line, and the last picture stays', async (t) => {
  const { page, saved } = await edit(t, { '<img src=x onerror=alert(1)>.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  assert.equal(await page.textContent('#file'), '<img src=x onerror=alert(1)>.yaml');
  await page.click('#show-text');
  await page.fill('#text', SQUARE.replace('life:', 'lief:'));
  await waitForText(page, '#problems .error', /line 11.*'life'/);
  await shows(page, 32, 32, BLUE);
  await page.fill('#text', SQUARE.replace('"#336699"', 'red'));
  await shows(page, 32, 32, RED);
  assert.equal(await saved(), SQUARE.replace('"#336699"', 'red'));
});

test('a change on disk is picked up, and a clash with unsaved edits asks', async (t) => {
  const { page, write, saved } = await edit(t, { 'a.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  write('a.yaml', SQUARE + CORNER);
  await shows(page, 8, 8, RED);

  await type(page, 'life', '8');
  await page.locator('#file.unsaved').waitFor();
  write('a.yaml', SQUARE);
  await page.locator('dialog button', { hasText: 'Take the file' }).click();
  await shows(page, 8, 8, NOTHING);
  await page.click('#undo');
  await shows(page, 8, 8, RED);
  write('a.yaml', `${SQUARE}# more\n`);
  await page.locator('dialog button', { hasText: 'Keep mine' }).click();
  assert.equal(await saved(), SQUARE.replace('life: 9', 'life: 8') + CORNER);
});

test('the keyboard alone finds a field, changes it and moves an emitter', async (t) => {
  const { page, saved } = await edit(t, { 'a.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  await page.keyboard.press('/');
  await page.keyboard.type('max particles');
  await labelled(page, 'max_particles').focus();
  await page.keyboard.press('Control+a');
  await page.keyboard.type('12');
  await page.keyboard.press('Enter');
  assert.equal(await saved(), `${SQUARE}    max_particles: 12\n`);
  await waitForText(page, '#state', 'ready');
  await labelled(page, "Move emitter 'square'").focus();
  await page.keyboard.press('ArrowUp');
  assert.match(await saved(), /position: \[0, 0\.6\d*, 0\]/);
});

test('Bake writes what its command line writes', async (t) => {
  const { page, folder } = await edit(t, { 'a b.yaml': SQUARE });
  await shows(page, 32, 32, BLUE);
  await type(page, 'side', '20');
  await page.locator('#file.unsaved').waitFor();
  await page.click('#bake');
  await labelled(page.locator('dialog'), 'size').selectOption('32x32');
  await labelled(page, 'grid').selectOption('4x4');
  await labelled(page, 'engine').selectOption('godot');
  await waitForText(page, '#command', '--engine godot');
  await page.click('#start-bake');
  await waitForText(page, '#baked', 'Wrote');
  await page.locator('#sheet').waitFor();
  const command = (await page.textContent('#command')).replace(/^pfxrender/, '"$PFXRENDER"');
  tool('sh', '-ec', `cd ${folder}; mv baked by_page; ${command}; diff -r baked by_page`);
  assert.ok(fs.existsSync(path.join(work, folder, 'baked', 'a b.tscn')));
});

for (const kind of ['2d', '3d']) {
  test(`each preset makes a valid ${kind} scene`, async (t) => {
    const { page, folder, saved } = await edit(t, {}, '.');
    await page.click(`#new-${kind}`);
    await page.keyboard.press('Enter');
    await waitForText(page, '#state', 'ready');
    await page.click('#add');
    const presets = await page.$$eval('[data-preset]', (all) => all.map((b) => b.dataset.preset));
    await page.keyboard.press('Escape');
    for (const [i, preset] of presets.entries()) {
      await page.click('#add');
      await page.click(`[data-preset="${preset}"]`);
      await page
        .locator('#items button')
        .nth(i + 1)
        .waitFor();
    }
    await saved('effect.yaml');
    pfxrender('check', path.join(folder, 'effect.yaml'), '--set', 'duration=0.1');
  });
}

test('a folder shows its effects moving, and one opens', async (t) => {
  const moving = `${SQUARE}    velocity: [20, 0]\n`;
  const { page } = await edit(
    t,
    { 'a.yaml': moving, 'bad.yaml': 'size: x', '_part.yaml': '' },
    '.',
  );
  await page.locator('#own-cards .broken', { hasText: 'bad' }).waitFor();
  assert.deepEqual(await page.locator('#own-cards .card').allTextContents(), ['a', 'bad']);
  await page.waitForFunction(() => {
    window.seen ??= new Set();
    return window.seen.add(document.querySelector('#own-cards canvas').toDataURL()).size >= 3;
  });
  await page.click('#own-cards .card');
  await waitForText(page, '#file', 'a.yaml');
});
