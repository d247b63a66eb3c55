// What `--engine web` writes plays in Phaser, PixiJS and three.js with nothing but their loaders.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { difference, launchBrowser, openPage, pfxrender, rendered, scenes, view } from './common.js';

/** An engine rounds once when it premultiplies, and once when it blends. */
const TOLERANCE = 1.5;

describe('--engine web', { timeout: 300_000 }, () => {
  let browser;
  let expected;

  before(async () => {
    expected = scenes.map(rendered);
    const files = scenes.map((scene) => scene.file);
    pfxrender('sheet', ...files, '-o', 'web fx.png', '--pack', '--engine', 'web');
    browser = await launchBrowser();
  });
  after(() => browser?.close());

  /** Each player shows the middle of every frame by the engine's own clock. */
  async function play(player, url, ...scripts) {
    const page = await openPage(browser, ...scripts);
    await page.addScriptTag({ path: new URL('web-page.js', import.meta.url).pathname });
    const results = await page.evaluate(
      ([name, job]) => globalThis[name](job),
      [player, { view, scenes, url: encodeURI(url) }],
    );
    await page.close();
    results.forEach(({ pixels, loops }, index) => {
      const { largest } = difference(Buffer.from(pixels, 'base64'), expected[index]);
      assert.ok(largest <= TOLERANCE, `${scenes[index].name} is off by ${largest} levels`);
      assert.equal(loops, scenes[index].loop);
    });
  }

  it('Phaser', () => play('packInPhaser', 'web fx.phaser.json', 'phaser/dist/phaser.min.js'));
  it('PixiJS', () => play('sheetInPixi', '/web fx.pixi.json', 'pixi.js/dist/pixi.min.js'));
  it('three.js', () => play('objectInThree', '/web fx.three.json'));
});
