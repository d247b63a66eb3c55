// The shader in docs/passes.md, run in WebGL, lights a six-way sheet as a direct render would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';

import { decode, launchBrowser, openPage, pfxrender, view, work } from './common.js';

const scene = fileURLToPath(new URL('scenes/cloud.yaml', import.meta.url));
const manual = fs.readFileSync(new URL('../../docs/passes.md', import.meta.url), 'utf8');
const [, sixWay] = manual.match(/```glsl\n(\/\/ to_light[^`]*)```/);

/** Each gives the linear light on black. The normal map is lit as the renderer lights a ball. */
const SHADERS = {
  sixWay: `${sixWay}
    float light(vec4 positive, vec4 negative, vec3 to_light) {
      return six_way(positive, negative, to_light) * positive.a;
    }`,
  normal: `float light(vec4 positive, vec4 normal, vec3 to_light) {
      return (1.0 + dot(normalize(2.0 * normal.rgb - 1.0), to_light)) / 2.0 * positive.a;
    }`,
};

/** Runs in the browser, and returns the sRGB levels from the top left. */
async function relight({ width, height, shader, urls, toLight, grey }) {
  const gl = new OffscreenCanvas(width, height).getContext('webgl2');
  const program = gl.createProgram();
  const corner = 'vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1)';
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, `void main() { gl_Position = vec4(${corner}, 0, 1); }`],
    [gl.FRAGMENT_SHADER, `precision highp float;
      uniform sampler2D maps[2];
      uniform vec3 lamp;
      out vec4 color;
      ${shader}
      void main() {
        ivec2 at = ivec2(gl_FragCoord.xy);
        float x = light(texelFetch(maps[0], at, 0), texelFetch(maps[1], at, 0), normalize(lamp));
        x *= float(${grey});
        color = vec4(vec3(x < 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1.0 / 2.4) - 0.055), 1);
      }`],
  ]) {
    const part = gl.createShader(stage);
    gl.shaderSource(part, `#version 300 es\n${source}`);
    gl.compileShader(part);
    gl.attachShader(program, part);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const [unit, url] of urls.entries()) {
    const blob = await (await fetch(url)).blob();
    const image = await createImageBitmap(blob, { premultiplyAlpha: 'none' });
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  }
  gl.uniform1iv(gl.getUniformLocation(program, 'maps'), [0, 1]);
  gl.uniform3fv(gl.getUniformLocation(program, 'lamp'), toLight);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels.filter((_, i) => i % 4 === 0)];
}

it('a six-way sheet is nearer to a direct render than a normal map is', async (t) => {
  pfxrender('sheet', scene, '-o', 'c.png', '--grid', '1x1', '--pass', 'six_way,normal');
  const { six_way_tint: tint } = JSON.parse(fs.readFileSync(`${work}/c_normal.json`)).meta;
  const grey = ((parseInt(tint.slice(1, 3), 16) / 255 + 0.055) / 1.055) ** 2.4;
  const coverage = decode('c_six_way_positive.png').filter((_, i) => i % 4 === 3);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await openPage(browser);
  for (const toLight of [[1, 1, 1], [-1, 1, 0], [1, -1, -1]]) {
    const aim = `lights.lamp.direction=[${toLight.map((part) => -part)}]`;
    pfxrender(scene, '-o', 'lit.png', '--frames', '0', '--background', 'black', '--set', aim);
    const direct = decode('lit.png').filter((_, i) => i % 4 === 0);
    const errorOf = async (shader, second) => {
      const urls = ['c_six_way_positive.png', second];
      const levels = await page.evaluate(relight, { ...view, shader, urls, toLight, grey });
      const errors = levels.map((level, i) => Math.abs(level - direct[i]));
      const inside = errors.filter((_, i) => coverage[i] > 25);
      return inside.reduce((sum, error) => sum + error) / inside.length;
    };
    const six = await errorOf(SHADERS.sixWay, 'c_six_way_negative.png');
    const normal = await errorOf(SHADERS.normal, 'c_normal.png');
    console.log(`lamp at ${toLight}: six-way ${six.toFixed(1)}, normal ${normal.toFixed(1)}`);
    assert.ok(six < 40 && six < 0.6 * normal, `${six} levels, against ${normal}`);
  }
});
