// The report of `test`, driven by mouse and keyboard.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { pfxrender, work } from './common.js';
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

test('the wipe shows what its labels say, and its divider can be dragged', async (t) => {
  const page = await open(t, 'report/index.html', { viewport: { width: 1000, height: 800 } });
  await page.focus('[type=range]');
  await page.keyboard.press('End');
  assert.deepEqual(await colorsShown(page, '.wipe', 2), ['0000ff']);
  await page.keyboard.press('Home');
  assert.deepEqual(await colorsShown(page, '.wipe', 2), ['ff0000']);

  const { x, y, width } = await page.locator('.wipe').boundingBox();
  await page.mouse.move(x + 2, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.75, y + 40);
  await page.mouse.up();
  await page.mouse.move(x + 2, y + 40);
  assert.ok(Math.abs((await page.inputValue('[type=range]')) - 75) < 1);
  assert.deepEqual(await colorsShown(page, '.wipe', 2), ['0000ff', '4dd0e1', 'ff0000']);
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
});
