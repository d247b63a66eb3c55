// Runs in the browser, after page.js.
/* global PIXI, filmStrip, startPhaser */

window.packInPhaser = async ({ view, url, scenes }) => {
  const stage = await startPhaser(view, (load) => load.pack('effects', url));
  stage.game.loop.stop();
  const sprite = stage.add.sprite(view.originX, view.originY);
  return scenes.map(({ name, frames, fps }) => {
    const strip = filmStrip(view);
    sprite.play(name);
    for (let frame = 0; frame < frames; ++frame) {
      sprite.anims.update(0, (frame === 0 ? 500 : 1000) / fps);
      stage.game.step(0, 0);
      strip.add(stage.game.canvas);
    }
    sprite.anims.update(0, 1000 / fps);
    return { pixels: strip.pixels(), loops: sprite.anims.isPlaying };
  });
};

window.sheetInPixi = async ({ view, url, scenes }) => {
  const app = new PIXI.Application();
  const background = view.backdrop * 0x010101;
  await app.init({ ...view, background, preference: 'webgl', autoStart: false });
  await PIXI.Assets.init({ preferences: { preferWorkers: false } });
  const sheet = await PIXI.Assets.load(url);
  return scenes.map(({ name, frames, fps }) => {
    const { loop } = sheet.data.meta.animations[name];
    const textures = sheet.animations[name];
    const sprite = new PIXI.AnimatedSprite({ textures, loop, autoUpdate: false });
    sprite.position.set(view.originX, view.originY);
    app.stage.removeChildren();
    app.stage.addChild(sprite);
    sprite.play();
    const strip = filmStrip(view);
    for (let frame = 0; frame < frames; ++frame) {
      sprite.update({ deltaTime: (frame === 0 ? 30 : 60) / fps });
      app.render();
      strip.add(app.canvas);
    }
    sprite.update({ deltaTime: 60 / fps });
    return { pixels: strip.pixels(), loops: sprite.playing };
  });
};

window.objectInThree = async ({ view, url, scenes }) => {
  const THREE = await import('/node_modules/three/build/three.module.js');
  const effect = await new THREE.ObjectLoader().loadAsync(url);
  const stage = new THREE.Scene().add(effect);
  stage.background = new THREE.Color(view.backdrop * 0x010101);
  const { width, height, originX, originY } = view;
  const sides = [-originX, width - originX, originY, originY - height];
  const camera = new THREE.OrthographicCamera(...sides.map((side) => side / 100), -1, 1);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  return scenes.map(({ name, frames, fps }) => {
    const mixer = new THREE.AnimationMixer(effect);
    const { loop } = mixer.clipAction(name).play().getClip().userData;
    const strip = filmStrip(view);
    for (let frame = 0; frame < frames; ++frame) {
      mixer.update((frame === 0 ? 0.5 : 1) / fps);
      renderer.render(stage, camera);
      strip.add(renderer.domElement);
    }
    return { pixels: strip.pixels(), loops: loop };
  });
};

/** One level of a compressed texture, as the GPU decodes it: RGBA from the top left. */
window.decodeOnGpu = ({ extension, format, width, height, blocks }) => {
  const gl = new OffscreenCanvas(width, height).getContext('webgl2', { premultipliedAlpha: false });
  const data = Uint8Array.from(atob(blocks), (letter) => letter.charCodeAt(0));
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, gl.getExtension(extension)[format], width, height, 0, data);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  const program = gl.createProgram();
  const stages = {
    [gl.VERTEX_SHADER]: `void main() {
      gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`,
    [gl.FRAGMENT_SHADER]: `precision highp float; uniform highp sampler2D map; out vec4 color;
      void main() { color = texelFetch(map, ivec2(gl_FragCoord), 0); }`,
  };
  for (const [stage, source] of Object.entries(stages)) {
    const shader = gl.createShader(Number(stage));
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return btoa(Array.from(pixels, (level) => String.fromCharCode(level)).join(''));
};
