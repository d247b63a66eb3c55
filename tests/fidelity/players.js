// The two players. Each gives, for every frame asked for, its particles in pfxrender's terms:
// +Y up, degrees counter-clockwise, and the width as a multiple of the texture's.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { Texture } = require('@pixi/core');
const { Container } = require('@pixi/display');
const { Emitter, upgradeConfig } = require('@pixi/particle-emitter');
const { TextureCache } = require('@pixi/utils');

// A prime, so that only whole seconds can fall on the very instant of a birth or a death.
const FPS = 97;
const STEPS_PER_FRAME = 10;
const IMAGE = path.join(__dirname, '../../assets/logo.png');
const IMAGE_WIDTH = fs.readFileSync(IMAGE).readUInt32BE(16);

/** Mulberry32, so that the comparison has one outcome. */
function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

function playPixi(file, frames, seed) {
  // Any text in the file may be a texture's name, and none is to be fetched.
  const config = JSON.parse(fs.readFileSync(file, 'utf8'), (key, value) => {
    if (typeof value === 'string') TextureCache[value] = Texture.EMPTY;
    return value;
  });
  Math.random = seededRandom(seed);
  const stage = new Container();
  const emitter = new Emitter(stage, { ...upgradeConfig(config, [Texture.EMPTY]), emit: true });
  let steps = 0;
  return frames.map((frame) => {
    for (; steps < frame * STEPS_PER_FRAME; ++steps) emitter.update(1 / FPS / STEPS_PER_FRAME);
    return stage.children.map((p) => ({
      x: p.x,
      y: -p.y,
      scale: p.scale.x,
      angle: -p.angle,
      color: [p.tint >> 16, (p.tint >> 8) & 255, p.tint & 255].map((c) => c / 255).concat(p.alpha),
    }));
  });
}

function playPfxrender(program, file, frames, seed, options = []) {
  const run = (...words) =>
    execFileSync(program, words, { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' });
  const lines = run(
    'inspect', file, '--particles', '--texture', IMAGE, '--seed', `${seed}`, '--fps', `${FPS}`,
    '--frames', frames.join(','), '--set', 'loop=false', '--set', 'camera.fit=false',
    '--set', `duration=${(frames.at(-1) + 1) / FPS}`, ...options);
  const facesMotion = followsVelocity(JSON.parse(fs.readFileSync(file, 'utf8')));
  return lines.trim().split('\n').map((line) =>
    JSON.parse(line).emitters[0].particles.map((p) => ({
      x: p.position[0],
      y: p.position[1],
      scale: p.size / IMAGE_WIDTH,
      // `billboard: velocity` is applied when drawing, and aims the sprite's top.
      angle: p.rotation +
        (facesMotion ? (Math.atan2(p.velocity[1], p.velocity[0]) * 180) / Math.PI - 90 : 0),
      color: p.color,
    })));
}

function followsVelocity(config) {
  return upgradeConfig(config, [Texture.EMPTY]).behaviors.some(
    (behavior) => behavior.type === 'moveAcceleration' && behavior.config.rotate);
}

module.exports = { FPS, playPixi, playPfxrender };
