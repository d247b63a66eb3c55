// The report of `test`, driven by mouse and keyboard.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { decode, pfxrender, work } from './common.js';
import { colorsShown, open, save, waitForText } from './pages.js';

const flat = (color) => `{size: [16, 16], background: ${color}, golden: {frames: [0]}}`;
const run = (...args) => pfxrender('test', 'scenes', '--golden', 'golden', ...args);

fs.mkdirSync(path.join(work, 'scenes'));
for (const name of ['changed', 'gone', 'a_very_long_name_'.repeat(6)]) {
  save(`scenes/${name}.yaml`, flat('red'));
}
run('--update');
save('scenes/changed.yaml', flat('blue'));
fs.rmSync(path.join(work, 'scenes/gone.yaml'));
assert.throws(() => run('--prune', '--report', 'report'), { status: 1 });

/** The colour on the screen below the middle of each of the wipe's labels, by its text. */
async function colorsUnderLabels(page) {
  const pane = await page.locator('.wipe .pane').boundingBox();
  const colors = {};
  for (const label of await page.locator('.wipe figcaption span').all()) {
    const { x, width } = await label.boundingBox();
    const clip = { x: x + width / 2, y: pane.y + 8, width: 1, height: 1 };
    await page.screenshot({ path: path.join(work, 'dot.png'), clip });
    colors[await label.textContent()] = decode('dot.png').toString('hex').slice(0, 6);
  }
  return colors;
}

test('the golden is under "Expected" at any zoom, however far it is scrolled', async (t) => {
  const page = await open(t, 'report/index.html', { viewport: { width: 1000, height: 800 } });
  for (const [zoom, scroll] of [['0', 0], ['32', 0], ['32', 999]]) {
    await page.selectOption('#zoom', zoom);
    await page.locator('.wipe .pane').evaluate(async (pane, to) => {
      pane.scrollTo(to, to);
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }, scroll);
    assert.deepEqual(await colorsUnderLabels(page), { Expected: 'ff0000', Actual: '0000ff' });
  }
});

test('the divider follows the keyboard and the mouse', async (t) => {
  const page = await open(t, 'report/index.html', { viewport: { width: 1000, height: 800 } });
  await page.focus('[type=range]');
  await page.keyboard.press('End');
  assert.deepEqual(await colorsShown(page, '.wipe .stage', 2), ['ff0000']);
  await page.keyboard.press('Home');
  assert.deepEqual(await colorsShown(page, '.wipe .stage', 2), ['0000ff']);

  const { x, y, width } = await page.locator('.wipe .stage').boundingBox();
  await page.mouse.move(x + 2, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.75, y + 40);
  await page.mouse.up();
  await page.mouse.move(x + 2, y + 40);
  assert.ok(Math.abs((await page.inputValue('[type=range]')) - 75) < 1);
  assert.deepEqual(await colorsShown(page, '.wipe .stage', 2), ['ff0000', '4dd0e1', '0000ff']);
});

test('the accept command is reached by keyboard, and names the program as it was run', async (t) => {
  const page = await open(t, 'report/index.html');
  await page.keyboard.press('Tab');
  const command = await page.evaluate(() => getSelection().toString());
  assert.equal(command, `${process.env.PFXRENDER} test scenes --golden golden --update`);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await waitForText(page, 'header button', 'Copied');
});

test('it lists what was pruned, and fits a phone', async (t) => {
  const page = await open(t, 'report/index.html', { viewport: { width: 390, height: 700 } });
  await waitForText(page, 'section:has(h2:text("removed"))', 'golden/gone_0000.png');
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  const slider = await page.locator('[type=range]').boundingBox();
  assert.ok(slider.width >= 300 && slider.height >= 44, 'the slider has room for a thumb');
});
