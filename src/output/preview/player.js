// Time and the controls. The place is kept in seconds, so that it survives a change of fps.

const player = {
  preview: null,
  clip: null,
  planes: [],
  index: -1,
  time: 0,
  playing: false,
  mayShow: () => true, // playing waits before a frame for which this is false
  onFrame: () => {},
};

/** When one of the effect's frames starts. */
function timeOf(frame) {
  const { starts, fps } = player.clip;
  return (starts?.length ? starts[Math.min(frame, starts.length - 1)] : frame) / fps;
}

/** The last of the selected frames to have begun by a time. */
function indexAt(time) {
  return Math.max(player.clip.frames.findLastIndex((frame) => timeOf(frame) <= time + 1e-11), 0);
}

function showTime(time) {
  player.time = time;
  const index = indexAt(time);
  if (index === player.index) {
    return;
  }
  player.index = index;
  const { frames, emitters } = player.clip;
  drawPlanes(player.planes[index]);
  const total = showCounts(emitters, index);
  $('scrub').value = index;
  $('playhead').style.left = `${(100 * index) / Math.max(frames.length - 1, 1)}%`;
  $('position').textContent = [
    `frame ${frames[index]}`,
    `${((player.clip.start ?? 0) + timeOf(frames[index])).toFixed(2)} s`,
    ...(emitters.length > 0 ? [`${total} particle${total === 1 ? '' : 's'}`] : []),
  ].join(' · ');
  player.onFrame();
}

function setPlaying(playing) {
  player.playing = playing;
  $('play').classList.toggle('playing', playing);
  $('play').setAttribute('aria-label', playing ? 'Pause' : 'Play');
}

/** Pauses at one of the selected frames, counting round the ends. */
function seek(index) {
  if (player.clip) {
    const { frames } = player.clip;
    setPlaying(false);
    showTime(timeOf(frames.at(index % frames.length)));
  }
}

function advance(seconds) {
  const { frames } = player.clip;
  const lastHeld = frames.length > 1 ? frames.at(-1) - frames.at(-2) : 1;
  const start = timeOf(frames[0]);
  const length = timeOf(frames.at(-1) + lastHeld) - start;
  const time = start + (Math.max(player.time + seconds - start, 0) % length);
  if (player.mayShow(indexAt(time))) {
    showTime(time);
  }
}

function showClip(clip) {
  Object.assign(player, { clip, index: -1 });
  offerPasses(clip);
  player.planes = chosenImages(clip).map((planes) => planes.filter(Boolean).map(loadPlane));
  document.title = `${clip.name} · pfxrender`;
  $('name').textContent = clip.name;
  $('facts').textContent = [
    `${clip.width} × ${clip.height}`,
    `${clip.frames.length} frame${clip.frames.length === 1 ? '' : 's'}`,
    `${Number(clip.fps.toFixed(3))} fps`,
    ...(clip.angle == null ? [] : [`${Number(clip.angle.toFixed(2))}°`]),
    clip.loop ? 'loop' : 'one-shot',
    clip.opaque ? 'opaque' : 'transparent',
  ].join(' · ');
  setOpaque(clip.opaque && $('passes').value === 'color');
  $('scrub').max = clip.frames.length - 1;
  drawChart(clip.emitters);
  showTime(player.time);
  setPictureSize(clip.width, clip.height, player.preview.draft);
}

/** Takes new frames, and keeps the variant, the time, the zoom and the background. */
function receivePreview(preview) {
  player.preview = preview;
  const { clips } = preview;
  const chosen = Math.max(clips.findIndex(({ name }) => name === player.clip?.name), 0);
  $('clips').replaceChildren(...clips.map(({ name }) => new Option(name)));
  $('clips').selectedIndex = chosen;
  $('clips').hidden = clips.length < 2;
  if (clips.length > 0) {
    showClip(clips[chosen]);
  }
}

/** To the next variant or direction, counting round the ends. */
function stepClip(step) {
  const { length } = player.preview.clips;
  if (length > 1) {
    $('clips').selectedIndex = ($('clips').selectedIndex + step + length) % length;
    $('clips').onchange();
  }
}

function animate(before) {
  requestAnimationFrame((now) => {
    if (player.playing && player.clip && before !== undefined) {
      advance(((now - before) / 1000) * $('speed').value);
    }
    animate(now);
  });
}

const KEYS = new Map([
  [' ', () => setPlaying(!player.playing)],
  ['ArrowLeft', () => seek(player.index - 1)],
  ['ArrowRight', () => seek(player.index + 1)],
  ['[', () => stepClip(-1)],
  [']', () => stepClip(1)],
  ['Home', () => seek(0)],
  ['End', () => seek(-1)],
  ['b', cycleBackground],
  ['B', cycleBackground],
  ['+', zoomIn],
  ['=', zoomIn],
  ['-', zoomOut],
  ['0', () => setZoom('fit')],
  ['1', () => setZoom(1)],
]);

// Space presses a control that was reached with Tab. After a click, it still pauses.
let clicked = null;
document.addEventListener('pointerdown', ({ target }) => {
  clicked = target.closest('button, select, input');
});

document.onkeydown = (event) => {
  if (event.defaultPrevented || event.target.closest('[data-own-keys]')) {
    return;
  }
  clicked = event.key === 'Tab' ? null : clicked;
  const isOnControl = event.key === ' ' && event.target.matches('button, select, [type=color]');
  const presses = isOnControl && event.target !== clicked;
  if (isOnControl && !presses) {
    event.target.blur();
  }
  if (nudgeLamp(event)) {
    event.preventDefault();
  } else if (KEYS.has(event.key) && !presses && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS.get(event.key)();
  }
};
$('play').onclick = KEYS.get(' ');
$('previous').onclick = KEYS.get('ArrowLeft');
$('next').onclick = KEYS.get('ArrowRight');
$('scrub').onpointerdown = () => setPlaying(false);
$('scrub').oninput = () => seek($('scrub').valueAsNumber);
$('clips').onchange = () => showClip(player.preview.clips[$('clips').selectedIndex]);
$('passes').onchange = () => showClip(player.clip);
setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
animate();
