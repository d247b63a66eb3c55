// Real engines load packed, trimmed sheets, and draw the frames that `render` gives.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';

import {
  decode,
  difference,
  launchBrowser,
  openPage,
  pfxrender,
  rendered,
  scenes,
  view,
  work,
} from './common.js';

/** An engine rounds once when it premultiplies, and once when it blends. */
const TOLERANCE = 1.5;

const readJson = (name) => JSON.parse(fs.readFileSync(path.join(work, name), 'utf8'));

describe('atlases', { timeout: 300_000 }, () => {
  let browser;
  let expected;

  before(async () => {
    expected = scenes.map(rendered);
    const sheet = (...args) => pfxrender('sheet', ...scenes.map((scene) => scene.file), ...args);
    sheet('-o', 'one.png', '--pack', '--meta', 'json,aseprite,sparrow');
    sheet('-o', 'many.png', '--pack', '--max-size', '80', '--meta', 'json,css');
    sheet('-o', 'grid.png', '--padding', '2', '--extrude', '1');
    browser = await launchBrowser();
  });
  after(() => browser?.close());

  function checkPixels(pixels, index) {
    const { largest } = difference(pixels, expected[index]);
    assert.ok(largest <= TOLERANCE, `${scenes[index].name} is off by ${largest} levels`);
  }

  async function play(script, player, options) {
    const page = await openPage(browser, script);
    const results = await page.evaluate(
      ([name, job]) => window[name](job),
      [player, { view, scenes, ...options }],
    );
    await page.close();
    scenes.forEach((_, index) => checkPixels(Buffer.from(results[index].pixels, 'base64'), index));
    return results;
  }
  const phaser = (loader, ...urls) =>
    play('phaser/dist/phaser.min.js', 'playInPhaser', { loader, urls });
  const pixi = (url) => play('pixi.js/dist/pixi.min.js', 'playInPixi', { url });

  it('are trimmed, merged and paged, so that the other cases prove something', () => {
    const { frames } = readJson('one.json');
    assert.ok(Object.values(frames).every((frame) => frame.trimmed));
    assert.deepEqual(frames.burst_0000.frame, frames.burst_0001.frame);
    assert.ok(readJson('many.json').textures.length > 1);
  });

  it('Phaser: packed', () => phaser('atlas', 'one.png', 'one.json'));
  it('Phaser: grid', () => phaser('atlas', 'grid.png', 'grid.json'));
  it('Phaser: several pages', () => phaser('multiatlas', 'many.json'));
  it('Phaser: sparrow', () => phaser('atlasXML', 'one.png', 'one.xml'));
  it('Phaser: aseprite, with its timing', async () => {
    const results = await phaser('aseprite', 'one.png', 'one.aseprite.json');
    scenes.forEach(({ frames, fps }, index) =>
      assert.equal(results[index].milliseconds, (1000 * frames) / fps),
    );
  });

  it('PixiJS: packed', () => pixi('/one.json'));
  it('PixiJS: several pages', () => pixi('/many.json'));

  it('Chromium: css', async () => {
    const page = await openPage(browser);
    await page.addStyleTag({ url: 'many.css' });
    await page.addStyleTag({
      content: `body { margin: 0; display: flex; background: rgb(${Array(3).fill(view.backdrop)}) }`,
    });
    for (const [index, { name, frames, fps }] of scenes.entries()) {
      await page.evaluate(
        (html) => (document.body.innerHTML = html),
        `<div data-pfx="${name}"></div>`,
      );
      for (let frame = 0; frame < frames; ++frame) {
        await page.evaluate((time) => window.showCssAt(time), (1000 * (frame + 0.5)) / fps);
        await page.screenshot({ path: path.join(work, `css_${name}_${frame}.png`) });
      }
      checkPixels(decode(`css_${name}_%d.png`), index);
    }
  });
});
