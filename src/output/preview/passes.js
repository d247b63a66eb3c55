// The other passes, and a six-way bake under a lamp that can be dragged.

const RELIT = 'six_way, lit by a lamp';

/** From the picture's centre, Y up: at 0 in front of it, at 0.5 beside it, and at 1 behind it. */
const lamp = { x: -0.3, y: 0.3 };

const TO_LINEAR = Float32Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const TO_SRGB = Uint8ClampedArray.from({ length: 4096 }, (_, step) =>
  255 * (step <= 12 ? (12.92 * step) / 4095 : 1.055 * (step / 4095) ** (1 / 2.4) - 0.055));

/**
 * What a pass's colours mean, with its range.
 * @param {string} pass
 * @param {Object<string, number>} ranges
 * @param {number} width of a frame, in pixels
 * @returns {string}
 */
function meaningOf(pass, ranges, width) {
  const figure = (/** @type {number} */ value) => Number(value?.toPrecision(3));
  const meanings = {
    motion: 'Olive is still. More red moves right, and more green moves up; full red is ' +
      `${figure(ranges.motion_scale * width)} pixels a frame.`,
    normal: 'Red faces right, green faces up, and blue faces you.',
    depth: `Black is ${figure(ranges.depth_near)} units from the camera, and white is ` +
      `${figure(ranges.depth_far)} or more.`,
    emissive: `The light that it gives by itself. White is ${figure(ranges.emissive_scale)}.`,
    temperature: `Black is cold, and white is a heat of ${figure(ranges.temperature_scale)}.`,
    thickness: `White is ${figure(ranges.thickness_scale)} units of liquid.`,
    albedo: "The smoke's own colour, with no light or shadow.",
    six_way_positive: 'Red is lit from the right, green from above, and blue from behind.',
    six_way_negative: 'Red is lit from the left, green from below, and blue from the front.',
  };
  return meanings[pass] ?? '';
}

/** @returns {string} */
function lampHint() {
  return Math.hypot(lamp.x, lamp.y) > 0.5
    ? 'The lamp is behind the effect, so only thin parts let its light through. ' +
        'Move it inside the ring to bring it to the front.'
    : 'Drag the lamp, or hold Shift and press the arrow keys. Outside the ring it goes behind.';
}

/** Lists a clip's passes, and keeps the choice if it is still among them. */
function offerPasses({ passes = {}, ranges = {}, width }) {
  const chosen = $('passes').value;
  const names = ['color', ...(passes.six_way_positive ? [RELIT] : []), ...Object.keys(passes)];
  $('passes').replaceChildren(...names.map((name) => new Option(name)));
  $('passes').selectedIndex = Math.max(names.indexOf(chosen), 0);
  $('passes').hidden = names.length < 2;
  const isRelit = $('passes').value === RELIT;
  $('lamp').hidden = $('ring').hidden = !isRelit;
  $('picture').classList.toggle('relit', isRelit);
  view.compose = isRelit ? relight : (planes) => planes;
  $('meaning').textContent = isRelit ? lampHint() : meaningOf($('passes').value, ranges, width);
}

/** For each frame, the files that the chosen pass is drawn from. */
function chosenImages({ images, passes }) {
  const chosen = $('passes').value;
  const names = chosen === RELIT ? ['six_way_positive', 'six_way_negative', 'emissive'] : [chosen];
  return chosen === 'color' ? images : images.map((_, i) => names.map((name) => passes[name][i]));
}

function pixelsOf(image) {
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
}

/** Towards the lamp: right, up and back, as the positive image's channels are. */
function lampDirection() {
  const radius = Math.hypot(lamp.x, lamp.y);
  const across = radius > 0 ? Math.sin(Math.PI * radius) / radius : 0;
  return [lamp.x * across, lamp.y * across, -Math.cos(Math.PI * radius)];
}

/** Gives the picture that covers, and the emission that is added to it. */
function relight(planes) {
  const [positive, negative, emission] = planes.map(pixelsOf);
  const direction = lampDirection();
  const maps = direction.map((towards) => (towards > 0 ? positive : negative).data);
  const [x, y, z] = direction.map((towards) => (towards * towards) / 255);
  const scale = player.clip.ranges.emissive_scale;
  const tint = player.clip.tint.map((level) => TO_LINEAR[level]);
  const srgb = (light) => TO_SRGB[Math.min(Math.round(light * 4095), 4095)];
  for (let i = 0; i < positive.data.length; i += 4) {
    const light = maps[0][i] * x + maps[1][i + 1] * y + maps[2][i + 2] * z;
    positive.data.set(tint.map((share) => srgb(light * share)), i);
    const glow = [0, 1, 2].map((channel) => srgb(TO_LINEAR[emission.data[i + channel]] * scale));
    const alpha = Math.max(...glow);
    emission.data.set([...glow.map((level) => (255 * level) / alpha), alpha], i);
  }
  return [positive, emission];
}

function placeLamp(x, y) {
  const shrink = Math.max(Math.hypot(x, y), 1);
  Object.assign(lamp, { x: x / shrink, y: y / shrink });
  Object.assign($('lamp').style, { left: `${50 + 50 * lamp.x}%`, top: `${50 - 50 * lamp.y}%` });
  $('lamp').classList.toggle('behind', Math.hypot(x, y) > 0.5);
  if ($('passes').value === RELIT) {
    $('meaning').textContent = lampHint();
  }
  drawPlanes(view.planes);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether it was one of the lamp's keys
 */
function nudgeLamp({ key, shiftKey }) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  const moves = Boolean(way) && shiftKey && $('passes').value === RELIT;
  if (moves) {
    placeLamp(lamp.x + 0.1 * way[0], lamp.y + 0.1 * way[1]);
  }
  return moves;
}

$('picture').onpointerdown = $('picture').onpointermove = (event) => {
  if (event.buttons === 1 && $('passes').value === RELIT) {
    $('picture').setPointerCapture(event.pointerId);
    const { left, top, width, height } = $('picture').getBoundingClientRect();
    placeLamp((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height);
  }
};
placeLamp(lamp.x, lamp.y);
