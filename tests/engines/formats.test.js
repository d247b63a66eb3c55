// Every format is accepted by pngcheck, ffprobe or Chromium, with the right frames and timing.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import {
  decode,
  difference,
  launchBrowser,
  openPage,
  pfxrender,
  rendered,
  scenes,
  tool,
  view,
} from './common.js';

const [burst, drift] = scenes;

function probe(input, entries) {
  const options = ['-v', 'error', '-count_frames', '-of', 'json', '-show_entries', entries];
  return JSON.parse(tool('ffprobe', ...options, input));
}

function checkStream(input, pixelFormat) {
  const [stream] = probe(input, 'stream=width,height,pix_fmt,nb_read_frames').streams;
  assert.deepEqual(
    [stream.width, stream.height, Number(stream.nb_read_frames)],
    [view.width, view.height, drift.frames],
  );
  assert.match(stream.pix_fmt, pixelFormat);
}

describe('formats', { timeout: 300_000 }, () => {
  let browser;
  const expected = new Map();

  before(async () => {
    scenes.forEach((scene) => expected.set(scene, rendered(scene)));
    browser = await launchBrowser();
  });
  after(() => browser?.close());

  for (const [pattern, pixelFormat, ...options] of [
    ['8_%d.png', /^rgba$/],
    ['small_%d.png', /^rgba$/, '--compression', 'small'],
    ['16_%d.png', /^rgba64/, '--bit-depth', '16'],
    ['%d.tga', /^bgra$/],
    ['%d.jpg', /^yuvj/],
    ['%d.exr', /^gbrapf/],
  ]) {
    it(`frames: ${pattern}`, () => {
      pfxrender('render', drift.file, '-o', pattern, ...options);
      checkStream(pattern, pixelFormat);
      if (pattern.endsWith('.png')) {
        tool('pngcheck', pattern.replace('%d', '0'));
      }
    });
  }

  it('pngcheck: every pass of a sheet, and APNG', () => {
    pfxrender('sheet', drift.file, '-o', 'sheet.png', '--pass', 'color,motion,normal');
    pfxrender('render', drift.file, '-o', 'checked.apng');
    tool('pngcheck', 'sheet.png', 'sheet_motion.png', 'sheet_normal.png', 'checked.apng');
  });

  // A GIF would dither its alpha.
  const onBlack = ['--background', 'black'];

  // The formats without alpha are compared over black. `tick` is the format's unit of time.
  // Halved chroma alone, with a lossless codec, costs this scene 0.53 levels on black.
  for (const { file, pixelFormat, tick, grey, meanError, decoder = [], options = [] } of [
    { file: 'a.apng', pixelFormat: /^rgba$/, tick: 0.0001, meanError: 0 },
    { file: 'a.gif', pixelFormat: /^bgra$/, tick: 0.01, grey: 0, meanError: 0.2, options: onBlack },
    { file: 'a.mp4', pixelFormat: /^yuv420p$/, tick: 0.0001, grey: 0, meanError: 0.8 },
    {
      file: 'a.webm',
      pixelFormat: /^yuv420p$/,
      tick: 0.001,
      meanError: 0.6,
      decoder: ['-c:v', 'libvpx-vp9'],
    },
    { file: 'a.mov', pixelFormat: /^yuva444p/, tick: 0.0001, meanError: 0.2 },
  ]) {
    it(`ffprobe: ${file}`, () => {
      pfxrender('render', drift.file, '-o', file, ...options);
      checkStream(file, pixelFormat);
      const times = probe(file, 'packet=pts_time').packets.map((packet) => Number(packet.pts_time));
      times.sort((a, b) => a - b);
      times.forEach((time, frame) =>
        assert.ok(Math.abs(time - frame / drift.fps) <= tick, `${times}`),
      );
      const { mean } = difference(decode(file, ...decoder), expected.get(drift), grey);
      assert.ok(mean <= meanError, `off by ${mean} levels on average`);
    });
  }

  // ffprobe 5 cannot read animated WebP.
  for (const { extension, type, grey, tolerance, options = [] } of [
    { extension: 'webp', type: 'image/webp', tolerance: 1.5 },
    { extension: 'apng', type: 'image/png', tolerance: 1.5 },
    { extension: 'gif', type: 'image/gif', grey: 0, tolerance: 12, options: onBlack },
  ]) {
    for (const scene of [burst, drift]) {
      const url = `${scene.name}.${extension}`;
      it(`Chromium: ${url}`, async () => {
        pfxrender('render', scene.file, '-o', url, ...options);
        const page = await openPage(browser);
        const played = await page.evaluate((job) => window.playImage(job), { view, url, type });
        await page.close();
        const { largest } = difference(
          Buffer.from(played.pixels, 'base64'),
          expected.get(scene),
          grey,
        );
        assert.ok(largest <= tolerance, `off by ${largest} levels`);
        assert.equal(played.loop, scene.loop);
        // Chromium cuts each of an APNG's delays to whole milliseconds.
        const slack = extension === 'apng' ? scene.frames : 0;
        assert.ok(Math.abs(played.milliseconds - (1000 * scene.frames) / scene.fps) <= slack);
      });
    }
  }
});
