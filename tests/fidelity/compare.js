// Runs each configuration with several seeds in both players, and compares the means of what is
// measured at several times. A difference may be SIGMAS standard errors, plus an allowance for
// PixiJS's finite steps and 8-bit colours, and for the rounding of imported curves.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { FPS, playPixi, playPfxrender } = require('./players');

const SEEDS = 16;
const SIGMAS = 4.5;
const LIVES = [0.2, 0.5, 0.9, 1.4, 2.5]; // the times, in mean lifetimes

const mean = (values) => values.reduce((sum, v) => sum + v, 0) / values.length;
const variance = (values, centre = mean(values)) => mean(values.map((v) => (v - centre) ** 2));
const meanOf = (get) => (particles) => mean(particles.map(get));
const spreadOf = (get) => (particles) => Math.sqrt(variance(particles.map(get)));
const radians = (p) => (p.angle * Math.PI) / 180;
const pixels = (value) => 0.5 + 0.005 * Math.abs(value);

// The group that it is reported in, the measure, and its allowance.
const MEASURES = [
  ['count', (particles) => particles.length, (value) => 0.005 * value],
  ['centroid', meanOf((p) => p.x), pixels],
  ['centroid', meanOf((p) => p.y), pixels],
  ['spread', spreadOf((p) => p.x), pixels],
  ['spread', spreadOf((p) => p.y), pixels],
  ['scale', meanOf((p) => p.scale), (value) => 0.005 * value],
  ['rotation', meanOf((p) => Math.cos(radians(p))), () => 0.005],
  ['rotation', meanOf((p) => Math.sin(radians(p))), () => 0.005],
  ...[0, 1, 2, 3].map((i) => ['colour', meanOf((p) => p.color[i]), () => 0.005]),
];
const GROUPS = [...new Set(MEASURES.map(([group]) => group))];

/** For each group, the largest difference as a share of what is allowed. */
function compare(program, file, options) {
  const { min, max } = JSON.parse(fs.readFileSync(file, 'utf8')).lifetime;
  const frameAt = (lives) => Math.ceil((lives * FPS * (min + max)) / 2);
  const offWholeSeconds = (frame) => (frame % FPS === 0 ? frame + 1 : frame);
  const frames = [...new Set(LIVES.map(frameAt).map(offWholeSeconds))];
  const seeds = [...Array(SEEDS).keys()];
  const theirs = seeds.map((seed) => playPixi(file, frames, seed));
  const ours = seeds.map((seed) => playPfxrender(program, file, frames, seed, options));
  const worst = Object.fromEntries(GROUPS.map((group) => [group, 0]));
  frames.forEach((_, at) => {
    for (const [group, measure, allowance] of MEASURES) {
      // An empty stage has a count, but no centroid.
      const [a, b] = [theirs, ours].map((runs) =>
        runs.map((run) => measure(run[at])).filter(Number.isFinite));
      if (Math.min(a.length, b.length) < SEEDS / 2) continue;
      const error = Math.sqrt(variance(a) / (a.length - 1) + variance(b) / (b.length - 1));
      const allowed = SIGMAS * error + allowance(mean(a)) + 1e-9;
      worst[group] = Math.max(worst[group], Math.abs(mean(a) - mean(b)) / allowed);
    }
  });
  return worst;
}

function findConfigs(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return findConfigs(file);
    return file.endsWith('.json') && fs.readFileSync(file, 'utf8').includes('"lifetime"')
      ? [file]
      : [];
  });
}

function main(program, folder) {
  const agrees = (worst) => Object.values(worst).every((share) => share <= 1);
  if (agrees(compare(program, path.join(__dirname, 'configs/fan.json'), ['--y-axis', 'up']))) {
    throw new Error('the comparison cannot tell an effect from its mirror image');
  }
  const files = findConfigs(folder).sort();
  const row = (cells) => cells.map((cell) => cell.padStart(9)).join('');
  console.log(`Largest differences, as shares of what is allowed:\n${row(GROUPS)}`);
  const passed = files.filter((file) => {
    const worst = compare(program, file);
    const cells = Object.values(worst).map((share) => share.toFixed(2));
    console.log(`${row(cells)}  ${path.relative(folder, file)}${agrees(worst) ? '' : '  DIFFERS'}`);
    return agrees(worst);
  });
  console.log(`${passed.length} of ${files.length} agree`);
  process.exitCode = files.length > 0 && passed.length === files.length ? 0 : 1;
}

main(process.argv[2], process.argv[3]);
