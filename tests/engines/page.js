// Runs in the browser. Each function plays animations as a game would, and returns what it drew:
// base64 RGBA, one frame below the other.
/* global Phaser, PIXI */

/** Collects pictures of one size. */
function filmStrip({ width, height }) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  let bytes = '';
  return {
    add(source) {
      context.clearRect(0, 0, width, height);
      context.drawImage(source, 0, 0);
      bytes += String.fromCharCode(...context.getImageData(0, 0, width, height).data);
    },
    pixels: () => btoa(bytes),
  };
}

function startPhaser(view, load) {
  return new Promise((resolve, reject) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: view.width,
      height: view.height,
      backgroundColor: view.backdrop * 0x010101,
      banner: false,
      audio: { noAudio: true },
      scene: {
        preload() {
          this.load.on('loaderror', (file) => reject(new Error(`cannot load ${file.src}`)));
          load(this.load);
        },
        create() {
          resolve(this);
        },
      },
    });
  });
}

/** `loader` is the name of a method of Phaser's loader, and `urls` are its arguments. */
window.playInPhaser = async ({ view, loader, urls, scenes }) => {
  const stage = await startPhaser(view, (load) => load[loader]('fx', ...urls));
  stage.game.loop.stop(); // frames are drawn on demand
  if (loader === 'aseprite') {
    stage.anims.createFromAseprite('fx');
  }
  const sprite = stage.add.sprite(view.originX, view.originY, 'fx');
  const results = [];
  for (const { name, frames: count } of scenes) {
    const range = { prefix: `${name}_`, end: count - 1, zeroPad: 4 };
    const animation =
      stage.anims.get(name) ??
      stage.anims.create({ key: name, frames: stage.anims.generateFrameNames('fx', range) });
    const strip = filmStrip(view);
    for (const frame of animation.frames) {
      sprite.setFrame(frame.textureFrame);
      if (loader === 'atlasXML') {
        sprite.setDisplayOrigin(view.originX, view.originY); // that parser skips the pivot
      }
      stage.game.step(0, 0);
      strip.add(stage.game.canvas);
    }
    results.push({ pixels: strip.pixels(), milliseconds: animation.duration });
  }
  return results;
};

window.playInPixi = async ({ view, url, scenes }) => {
  const app = new PIXI.Application();
  await app.init({
    ...view,
    background: view.backdrop * 0x010101,
    preference: 'webgl',
    autoStart: false,
  });
  await PIXI.Assets.init({ preferences: { preferWorkers: false } });
  const sheet = await PIXI.Assets.load(url);
  return scenes.map(({ name }) => {
    const sprite = sheet.animations[name]
      ? new PIXI.AnimatedSprite(sheet.animations[name])
      : PIXI.AnimatedSprite.fromFrames(sheet.data.meta.animations[name].frames);
    sprite.position.set(view.originX, view.originY);
    app.stage.removeChildren();
    app.stage.addChild(sprite);
    const strip = filmStrip(view);
    for (let i = 0; i < sprite.totalFrames; ++i) {
      sprite.gotoAndStop(i);
      app.render();
      strip.add(app.canvas);
    }
    return { pixels: strip.pixels() };
  });
};

/** Chromium's own decoder, for APNG, GIF and WebP. */
window.playImage = async ({ view, url, type }) => {
  const decoder = new ImageDecoder({ data: await (await fetch(url)).arrayBuffer(), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  const strip = filmStrip(view);
  let milliseconds = 0;
  for (let frameIndex = 0; frameIndex < frameCount; ++frameIndex) {
    const { image } = await decoder.decode({ frameIndex });
    strip.add(image);
    milliseconds += image.duration / 1000;
    image.close();
  }
  return { pixels: strip.pixels(), milliseconds, loop: repetitionCount === Infinity };
};

/** Holds the page's one CSS animation at a time, and waits for the image that it shows there. */
window.showCssAt = async (milliseconds) => {
  const [animation] = document.getAnimations();
  animation.pause();
  animation.currentTime = milliseconds;
  const { backgroundImage } = getComputedStyle(animation.effect.target, '::before');
  const image = new Image();
  image.src = backgroundImage.slice('url("'.length, -'")'.length);
  await image.decode();
  await new Promise(requestAnimationFrame);
};
