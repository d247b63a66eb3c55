// KTX2 files, as ktx-parse reads them and WebGL decodes their blocks.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';

import * as ktx from 'ktx-parse';

import { decode, launchBrowser, openPage, pfxrender, scenes, work } from './common.js';

const BPTC = ['EXT_texture_compression_bptc', 'COMPRESSED_RGBA_BPTC_UNORM_EXT'];
const ASTC = ['WEBGL_compressed_texture_astc', 'COMPRESSED_RGBA_ASTC_4x4_KHR'];
const RED = ['EXT_texture_compression_rgtc', 'COMPRESSED_RED_RGTC1_EXT'];
const RED_GREEN = ['EXT_texture_compression_rgtc', 'COMPRESSED_RED_GREEN_RGTC2_EXT'];

const CASES = [
  { name: 'bc7', image: '', vulkan: 'BC7_SRGB_BLOCK', channels: 4, webgl: BPTC },
  { name: 'astc', image: '', vulkan: 'ASTC_4x4_SRGB_BLOCK', channels: 4, webgl: ASTC },
  { name: 'plain', image: '', vulkan: 'R8G8B8A8_SRGB', channels: 4 },
  { name: 'bc5', image: '_motion', vulkan: 'BC5_UNORM_BLOCK', channels: 2, webgl: RED_GREEN },
  { name: 'bc4', image: '_depth', vulkan: 'BC4_UNORM_BLOCK', channels: 1, webgl: RED },
];

describe('KTX2', { timeout: 300_000 }, () => {
  let browser;
  let page;
  const sheet = (...options) =>
    pfxrender('sheet', scenes[1].file, '--pass=color,motion,depth', '--alpha=premultiplied', ...options);

  before(async () => {
    sheet('-o', 'exact.png');
    browser = await launchBrowser();
    page = await openPage(browser);
    await page.addScriptTag({ path: new URL('web-page.js', import.meta.url).pathname });
  });
  after(() => browser?.close());

  for (const { name, image, vulkan, channels, webgl } of CASES) {
    it(name, async () => {
      sheet('-o', `${name}.ktx2`, '--texture-format', name);
      const file = ktx.read(fs.readFileSync(path.join(work, `${name}${image}.ktx2`)));
      const [descriptor] = file.dataFormatDescriptor;
      assert.equal(file.vkFormat, ktx[`VK_FORMAT_${vulkan}`]);
      assert.equal(descriptor.transferFunction === ktx.KHR_DF_TRANSFER_SRGB, image === '');
      assert.equal(descriptor.flags === ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED, image === '');
      assert.equal(file.keyValue.KTXwriter, 'pfxrender');
      assert.equal(file.levels.length, 4);

      const blocks = Buffer.from(file.levels[0].levelData);
      const [extension, format] = webgl ?? [];
      const job = { extension, format, width: file.pixelWidth, height: file.pixelHeight };
      const onGpu = (given) => globalThis.decodeOnGpu(given);
      const pixels = webgl
        ? Buffer.from(await page.evaluate(onGpu, { ...job, blocks: blocks.toString('base64') }), 'base64')
        : blocks;
      const exact = decode(`exact${image}.png`);
      const cover = decode('exact.png');
      const errors = [...exact.keys()]
        .filter((i) => i % 4 < channels && cover[i | 3] > 8)
        .map((i) => (pixels[i] - exact[i]) ** 2);
      assert.ok(errors.length > 500);
      const decibels = 10 * Math.log10((255 ** 2 * errors.length) / errors.reduce((a, b) => a + b));
      assert.ok(decibels > 34, `${decibels} dB`);
    });
  }
});
