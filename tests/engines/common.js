// Running pfxrender and the tools, and the facts about the two test scenes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

const here = path.dirname(fileURLToPath(import.meta.url));

/** The size of a frame, where the world's origin is in it, and the grey that it is drawn over. */
export const view = { width: 64, height: 48, originX: 32, originY: 32, backdrop: 0x40 };

export const scenes = [
  { name: 'burst', frames: 12, fps: 30, loop: false },
  { name: 'drift', frames: 12, fps: 24, loop: true },
].map((scene) => ({ ...scene, file: path.join(here, 'scenes', `${scene.name}.yaml`) }));

export const work = fs.mkdtempSync(path.join(os.tmpdir(), 'pfxrender-engines-'));
process.on('exit', () => fs.rmSync(work, { recursive: true }));

export function tool(program, ...args) {
  return execFileSync(program, args, { cwd: work, maxBuffer: 1 << 28, stdio: 'pipe' });
}

export function pfxrender(...args) {
  return tool(process.env.PFXRENDER, ...args, '-q');
}

/** The RGBA bytes of all frames of a file or a numbered pattern, by ffmpeg. */
export function decode(input, ...options) {
  const raw = ['-vsync', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  return tool('ffmpeg', '-v', 'error', ...options, '-i', input, ...raw);
}

/** What `render` makes of a scene: straight RGBA, one frame below the other. */
export function rendered(scene) {
  pfxrender('render', scene.file, '-o', 'frames/');
  const pixels = decode(`frames/${scene.name}_%04d.png`);
  assert.equal(pixels.length, scene.frames * view.width * view.height * 4);
  assert.ok(
    pixels.some((level) => level > 200),
    'the scene shows something',
  );
  return pixels;
}

/** The largest and the mean difference of two straight RGBA pictures, each laid over a grey. */
export function difference(actual, expected, grey = view.backdrop) {
  assert.equal(actual.length, expected.length, 'the number of pixels');
  const over = (pixels, i) => grey + ((pixels[i] - grey) * pixels[i | 3]) / 255;
  let largest = 0;
  let sum = 0;
  for (let i = 0; i < actual.length; i += i % 4 === 2 ? 2 : 1) {
    const error = Math.abs(over(actual, i) - over(expected, i));
    largest = Math.max(largest, error);
    sum += error;
  }
  return { largest, mean: sum / (actual.length * 0.75) };
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

/** An empty page that has the work folder at its root, page.js, and the given npm files. */
export async function openPage(browser, ...scripts) {
  const page = await browser.newPage({ viewport: { width: view.width, height: view.height } });
  await page.route('**/*', (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = path.join(name.startsWith('/node_modules/') ? here : work, name);
    if (file === work + path.sep) {
      return route.fulfill({ contentType: 'text/html', body: '<!doctype html><body>' });
    }
    return fs.existsSync(file) ? route.fulfill({ path: file }) : route.fulfill({ status: 404 });
  });
  await page.goto('http://localhost/');
  for (const script of [...scripts.map((name) => `node_modules/${name}`), 'page.js']) {
    await page.addScriptTag({ path: path.join(here, script) });
  }
  return page;
}
