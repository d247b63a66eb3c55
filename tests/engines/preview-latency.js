// Measures the time from saving a scene to its new frame in an open preview. Not a test.
// usage, after tests/engines/run: node tests/engines/preview-latency.js PFXRENDER SCENE
// The scene is copied and given a new seed, so it must name no file and no seed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

import { tool, work } from './common.js';

const SAVES = 5;

const [program, original] = process.argv.slice(2).map((name) => path.resolve(name));
const save = (seed) =>
  fs.writeFileSync(path.join(work, 'a.yaml'), `${fs.readFileSync(original)}\nseed: ${seed}\n`);

save(0);
const watcher = spawn(program, ['preview', 'a.yaml', '--watch'], { cwd: work });
await once(watcher.stdout, 'data');
const browser = await chromium.launch({
  executablePath: tool('which', 'chromium').toString().trim(),
  args: ['--disable-gpu'],
});
const page = await browser.newPage();
await page.goto(pathToFileURL(path.join(work, 'a.preview.html')).href);
await page.keyboard.press('Home');
await page.waitForTimeout(1000);
await page.evaluate(() => {
  window.drawn = [];
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function record(image, ...rest) {
    drawImage.call(this, image, ...rest);
    window.drawn.push({ at: Date.now(), width: image.width, draft: player.preview.draft });
  };
});

for (let seed = 1; seed <= SAVES; ++seed) {
  const savedAt = Date.now();
  save(seed);
  await page.waitForFunction(() => window.drawn.some(({ draft }) => !draft), null, {
    polling: 200,
  });
  const drawn = await page.evaluate(() => window.drawn.splice(0));
  console.log(drawn.map(({ at, width }) => `${width} px wide after ${at - savedAt} ms`).join(', '));
  await page.waitForTimeout(500);
}
watcher.kill();
await Promise.all([once(watcher, 'exit'), browser.close()]);
