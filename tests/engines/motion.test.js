// The decode in docs/passes.md rebuilds the frames that a quarter-rate sheet leaves out.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';

import { decode, pfxrender, view, work } from './common.js';

const { width, height } = view;
const scene = fileURLToPath(new URL('scenes/comet.yaml', import.meta.url));

/** One channel of one frame of a column of frames, filtered bilinearly; 0 outside the frame. */
function sample(pixels, frame, channel, x, y) {
  const at = (i, j) =>
    i < 0 || j < 0 || i >= width || j >= height
      ? 0
      : pixels[((frame * height + j) * width + i) * 4 + channel];
  const [i, j] = [Math.floor(x), Math.floor(y)];
  const row = (line) => at(i, line) * (i + 1 - x) + at(i + 1, line) * (x - i);
  return row(j) * (j + 1 - y) + row(j + 1) * (y - j);
}

it('motion vectors at least halve the error of a cross-fade', () => {
  pfxrender('render', scene, '-o', 'all_%d.png');
  pfxrender('sheet', scene, '-o', 'few.png', '--grid', '1x8', '--pass', 'color,motion');
  const [all, few, motion] = ['all_%d.png', 'few.png', 'few_motion.png'].map((f) => decode(f));
  const { meta } = JSON.parse(fs.readFileSync(path.join(work, 'few.json'), 'utf8'));
  assert.equal(meta.fps, 8);

  // The sprite is white, so its alpha is the whole picture.
  const totalError = (scale) => {
    let total = 0;
    for (let frame = 0; frame < 28; ++frame) {
      const [cell, t] = [Math.floor(frame / 4), (frame % 4) / 4];
      for (let y = 0; y < height; ++y) {
        for (let x = 0; x < width; ++x) {
          const step = (channel) => ((2 * sample(motion, cell, channel, x, y)) / 255 - 1) * scale;
          const [dx, dy] = [step(0) * width, -step(1) * height];
          const from = sample(few, cell, 3, x - t * dx, y - t * dy);
          const to = sample(few, cell + 1, 3, x + (1 - t) * dx, y + (1 - t) * dy);
          total += Math.abs(from + (to - from) * t - sample(all, frame, 3, x, y));
        }
      }
    }
    return total;
  };
  const ratio = totalError(meta.motion_scale) / totalError(0);
  assert.ok(ratio <= 0.5, `the error is ${ratio} of a cross-fade's`);
  console.log(`error against a cross-fade: ${ratio.toFixed(3)}`);
});
