// The browser for the tests of our own pages: Chromium, or Firefox if FIREFOX names it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';

import { chromium, firefox } from 'playwright-core';

import { decode, work } from './common.js';

// The pages need no WebGL, and an emulated GPU would make every frame slow.
const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu'] }));
after(() => browser.close());

export const save = (name, text) => fs.writeFileSync(path.join(work, name), text);

export const waitForText = (page, id, text) => page.locator(id, { hasText: text }).waitFor();

/** Opens a file or an address as a user would. An error in its scripts fails the test. */
export async function open(t, name, options = {}) {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(name.startsWith('http:') ? name : pathToFileURL(path.join(work, name)).href);
  return page;
}

/** The colours on the screen along an element's middle row, one for each run of equal pixels. */
export async function colorsShown(page, selector = '#picture', inset = 0) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const clip = {
    x: Math.ceil(x) + inset,
    y: Math.floor(y + height / 2),
    width: width - 1 - 2 * inset,
    height: 1,
  };
  await page.screenshot({ path: path.join(work, 'row.png'), clip });
  const colors = decode('row.png').toString('hex').match(/.{8}/g);
  return colors.filter((color, i) => color !== colors[i - 1]).map((color) => color.slice(0, 6));
}
