// The preview page, opened from a file as a user would, and driven by mouse and keyboard.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { decode, pfxrender, work } from './common.js';
import { colorsShown, open, save, waitForText } from './pages.js';

/** A square of 8 pixels in a picture of 16, and `count`, which has n + 1 particles in frame n. */
function scene({ color = '#336699', fps = 10, blend = 'alpha', more = '' } = {}) {
  return `size: [16, 16]
dimensions: 2
fps: ${fps}
duration: 1
${more}
emitters:
  - {name: count, rate: 10, life: 9, size: 0}
  - name: "<img src=x onerror=alert(1)> @STATUS@"
    bursts: [{time: 0, count: 1}]
    life: 9
    speed: 0
    size: 8
    texture: builtin:square
    color: "${color}"
    blend: ${blend}
`;
}

async function watch(t, ...args) {
  const watcher = spawn(process.env.PFXRENDER, ['preview', '--watch', ...args], { cwd: work });
  t.after(() => watcher.kill());
  await once(watcher.stdout, 'data');
  return watcher;
}

function waitForMiddle(page, rgb) {
  return page.waitForFunction((expected) => {
    const canvas = document.getElementById('cover');
    const context = canvas.getContext('2d');
    const { data } = context.getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
    return expected.every((level, i) => data[i] === level);
  }, rgb);
}

test('it plays, pauses, steps and scrubs, and counts each emitter', async (t) => {
  save('<b>&amp;.yaml', scene());
  pfxrender('preview', '<b>&amp;.yaml', '-o', 'a.html');
  const page = await open(t, 'a.html');
  const position = () => page.textContent('#position');
  assert.equal(await page.textContent('h1'), '<b>&amp;');

  await page.waitForFunction(() => /^frame [1-9]/.test(document.getElementById('position').value));
  await page.click('#play');
  const paused = await position();
  await page.waitForTimeout(250);
  assert.equal(await position(), paused);

  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await position(), 'frame 9 · 0.90 s · 11 particles');
  await page.click('#next');
  await page.keyboard.press('ArrowRight');
  assert.equal(await position(), 'frame 1 · 0.10 s · 3 particles');
  const { width } = await page.locator('#scrub').boundingBox();
  await page.click('#scrub', { position: { x: (width * 6) / 9, y: 20 } });
  assert.equal(await position(), 'frame 6 · 0.60 s · 8 particles');
  assert.deepEqual(await page.locator('#legend b').allTextContents(), ['7', '1']);
  assert.deepEqual(await page.locator('#legend span').allTextContents(), [
    'count',
    '<img src=x onerror=alert(1)> @STATUS@',
  ]);

  // Space must act once, though the button that it would also press has the focus.
  await page.focus('#play');
  await page.keyboard.press(' ');
  assert.equal(await page.getAttribute('#play', 'aria-label'), 'Pause');
  await page.focus('#zoom-reset');
  await page.keyboard.press(' ');
  assert.equal(await page.textContent('#zoom-reset'), '100%');
  assert.equal(await page.getAttribute('#play', 'aria-label'), 'Pause');
});

test('it shows sharp pixels on any background', async (t) => {
  save('b.yaml', scene());
  pfxrender('preview', 'b.yaml');
  pfxrender('b.yaml', '-o', 'back.png', '--frames', '0', '--background', '#336699');
  const page = await open(t, 'b.preview.html');
  await waitForMiddle(page, [0x33, 0x66, 0x99]);
  assert.equal(new Set(await colorsShown(page)).size, 3, 'the square and a checker');

  await page.click('#zoom-reset');
  await page.click('#zoom-in');
  await page.keyboard.press('+');
  assert.equal((await page.locator('#picture').boundingBox()).width, 48);
  await page.click('#white');
  assert.deepEqual(await colorsShown(page), ['ffffff', '336699', 'ffffff']);
  await page.fill('#color', '#12ab34');
  assert.deepEqual(await colorsShown(page), ['12ab34', '336699', '12ab34']);
  await page.setInputFiles('#image-file', path.join(work, 'back.png'));
  await page.evaluate(() => {
    const image = new Image();
    [, image.src] = document.getElementById('picture').style.backgroundImage.split('"');
    return image.decode();
  });
  assert.deepEqual(await colorsShown(page), ['336699']);
});

test('premultiplied and split light adds to the background', async (t) => {
  save('c.yaml', scene({ blend: 'additive' }));
  for (const alpha of ['premultiplied', 'split']) {
    pfxrender('preview', 'c.yaml', '--alpha', alpha);
    const page = await open(t, 'c.preview.html');
    await page.locator('#light').waitFor();
    await page.fill('#color', '#404040');
    assert.deepEqual(await colorsShown(page), ['404040', '73a6d9', '404040']);
  }
});

test('with --watch it follows saves, keeps its place and shows mistakes', async (t) => {
  const variants = 'variants: {other: {seed: 2}}';
  save('d.yaml', 'emitters: [{lfe: 1}]');
  const name = 'live #1 ?%41.html';
  const watcher = await watch(t, 'd.yaml', '-o', name);
  const page = await open(t, name);
  await waitForText(page, '#problems', "d.yaml:1:13: error: unknown field 'lfe'");

  save('d.yaml', scene({ more: variants }));
  await waitForMiddle(page, [0x33, 0x66, 0x99]);
  assert.ok(await page.isHidden('#problems'));
  await page.selectOption('#clips', 'd_other');
  await page.fill('#scrub', '4');
  await page.click('#black');
  await page.click('#zoom-reset');

  save('d.yaml', scene({ color: '#ff0000', fps: 20, more: variants }));
  await waitForText(page, '#state', 'watching');
  await waitForText(page, '#position', 'frame 8 · 0.40 s');
  await waitForMiddle(page, [255, 0, 0]);
  assert.equal(await page.textContent('h1'), 'd_other');
  assert.equal(await page.textContent('#zoom-reset'), '100%');

  save('d.yaml', '"</script><i>": 1');
  await waitForText(page, '#problems', "unknown field '</script><i>'");
  await waitForText(page, '#state', 'error');
  assert.deepEqual(await colorsShown(page), ['000000', 'ff0000', '000000']);

  watcher.kill('SIGINT');
  await waitForText(page, '#state', 'stopped');
  await page.reload();
  await waitForMiddle(page, [255, 0, 0]);
});

test('an open page follows a later --watch, and says when that has ended', async (t) => {
  save('e.yaml', scene());
  pfxrender('preview', 'e.yaml');
  const page = await open(t, 'e.preview.html');
  let watcher = await watch(t, 'e.yaml', '--frames', '0-2');
  await waitForText(page, '#facts', '3 frames');
  await waitForText(page, '#state', 'watching');
  watcher.kill('SIGHUP');
  await once(watcher, 'exit');
  assert.ok(!fs.readdirSync(work).some((name) => name.startsWith('e.preview.html.')));

  watcher = await watch(t, 'e.yaml', '--frames', '0-4');
  await waitForText(page, '#facts', '5 frames');
  await waitForText(page, '#state', 'watching');
  watcher.kill('SIGKILL');
  await waitForText(page, '#state', 'stopped');

  save('e.yaml', 'emitters: [{lfe: 1}]');
  await watch(t, 'e.yaml');
  await page.reload();
  await waitForText(page, '#problems', 'lfe');
  await waitForMiddle(page, [0x33, 0x66, 0x99]);
});

test('it suits a small window, a prewarmed scene and an opaque one', async (t) => {
  save('f.yaml', scene({ more: 'prewarm: 2\nbackground: black' }));
  pfxrender('preview', 'f.yaml');
  const page = await open(t, 'f.preview.html', { viewport: { width: 720, height: 330 } });
  await page.keyboard.press('Home');
  await waitForText(page, '#position', 'frame 0 · 2.00 s');
  assert.ok((await page.locator('#picture').boundingBox()).height >= 150);
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  assert.ok(await page.isDisabled('#white'));
  assert.ok(await page.isVisible('#opaque'));
});

test('with scripts off it shows a still', async (t) => {
  save('g.yaml', scene({ more: 'background: black' }));
  pfxrender('preview', 'g.yaml');
  save('g.html', '<iframe sandbox src="g.preview.html" width="300" height="200"></iframe>');
  const page = await open(t, 'g.html');
  await page.screenshot({ path: path.join(work, 'still.png') });
  const colors = decode('still.png').toString('hex').match(/.{8}/g);
  assert.equal(colors.filter((color) => color === '336699ff').length, 8 * 8);
});

test('it shows each pass, and a lamp can be dragged round a six-way bake', async (t) => {
  save('lamp.yaml', scene({ color: 'white' }));
  pfxrender('preview', 'lamp.yaml', '-o', 'lamp.html', '--pass', 'six_way,normal');
  const page = await open(t, 'lamp.html');
  const choose = (name) =>
    page.evaluate((value) => {
      const list = document.getElementById('passes');
      list.value = value;
      list.dispatchEvent(new Event('change'));
    }, name);
  await choose('emissive');
  await waitForMiddle(page, [0, 0, 0, 255]);

  // The middle of a ball takes all of a lamp in front of it, and next to none of one behind it.
  await choose('six_way, lit by a lamp');
  const { x, y, width, height } = await page.evaluate(() =>
    document.getElementById('picture').getBoundingClientRect().toJSON(),
  );
  const waitForLevel = (range) =>
    page.waitForFunction(([low, high]) => {
      const [level] = document.getElementById('cover').getContext('2d').getImageData(8, 8, 1, 1).data;
      return level >= low && level <= high;
    }, range);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await waitForLevel([250, 255]);
  await page.mouse.move(x + width - 1, y + height / 2);
  await waitForLevel([0, 30]);
  await waitForText(page, '#meaning', 'behind the effect');

  await page.mouse.up();
  for (let i = 0; i < 10; ++i) {
    await page.keyboard.press('Shift+ArrowLeft');
  }
  await waitForLevel([250, 255]);
  await waitForText(page, '#meaning', 'Drag the lamp');
  await choose('emissive');
  await waitForText(page, '#meaning', 'White is 1.');
});

test('Space pauses after a click on a button', async (t) => {
  save('space.yaml', scene());
  pfxrender('preview', 'space.yaml');
  const page = await open(t, 'space.preview.html');
  await page.click('#next');
  await page.keyboard.press('Space');
  assert.equal(await page.getAttribute('#play', 'aria-label'), 'Pause');
});

test('--watch shows a first draft of gas, says when it works, and follows the passes', async (t) => {
  const gas = (resolution, more = '') => `${more}
size: [32, 32]
volumes: [{resolution: ${resolution}, sources: [{shape: sphere, smoke: 1, heat: 1}]}]`;
  // The slow scenes would take minutes, and are replaced long before that.
  save('gas.yaml', gas(250, 'duration: 60\nfps: 2'));
  await watch(t, 'gas.yaml');
  const page = await open(t, 'gas.preview.html');
  await waitForText(page, '#state', 'draft');
  await waitForText(page, '#position', 'frame');
  assert.doesNotMatch(await page.textContent('#position'), /particle/);
  save('gas.yaml', gas(8));
  await waitForText(page, '#state', 'watching');
  save('gas.yaml', gas(8, 'sheet: {pass: [color, depth]}'));
  await waitForText(page, '#passes', 'depth');
  save('gas.yaml', '{size: 32x32, duration: 900, emitters: [{rate: 100000}]}');
  await waitForText(page, '#state', 'working');
});

test('it steps through the directions', async (t) => {
  save('turn.yaml', scene());
  pfxrender('preview', 'turn.yaml', '-o', 'turn.html', '--directions', '4');
  const page = await open(t, 'turn.html');
  await page.keyboard.press('[');
  await waitForText(page, 'h1', 'turn_d3');
  await waitForText(page, '#facts', '270°');
  await page.keyboard.press(']');
  await waitForText(page, 'h1', 'turn_d0');
});
