// The picture: its frames, its zoom and what is behind it.

const $ = (id) => document.getElementById(id);

const ZOOMS = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const BACKGROUNDS = { checker: 'var(--checker)', black: '#000', white: '#fff' };

const view = {
  width: 0,
  height: 0,
  draft: false,
  zoom: 'fit',
  background: 'checker',
  planes: [],
  compose: (planes) => planes, // to the images or pixels that are shown
};

/** Shows a frame's images: the one that covers and, if alpha is split, the one that adds light. */
function drawPlanes(planes) {
  view.planes = planes;
  if (planes.length === 0 || !planes.every((image) => image.complete)) {
    return; // the last frame stays until these have loaded
  }
  const layers = view.compose(planes);
  [$('cover'), $('light')].forEach((canvas, i) => {
    canvas.hidden = !layers[i];
    if (layers[i]) {
      canvas.width = layers[i].width; // which also clears it
      canvas.height = layers[i].height;
      const method = layers[i] instanceof ImageData ? 'putImageData' : 'drawImage';
      canvas.getContext('2d')[method](layers[i], 0, 0);
    }
  });
}

function loadPlane(base64) {
  const image = new Image();
  image.onload = () => view.planes.includes(image) && drawPlanes(view.planes);
  image.src = `data:image/png;base64,${base64}`;
  return image;
}

/** From twice the size, enlarging goes by whole factors, so that all pixels have one size. */
function zoomFactor() {
  if (view.zoom !== 'fit') {
    return view.zoom;
  }
  const { offsetWidth, offsetHeight } = $('stage');
  const room = Math.min((offsetWidth - 8) / view.width, (offsetHeight - 8) / view.height, 32);
  return room >= 2 ? Math.floor(room) : Math.max(room, 0.01);
}

/** Keeps the middle of the stage on the same spot of the picture. */
function setZoom(zoom) {
  const stage = $('stage');
  const x = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
  const y = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
  view.zoom = zoom;
  const factor = zoomFactor();
  $('picture').style.width = `${view.width * factor}px`;
  $('picture').style.height = `${view.height * factor}px`;
  $('picture').classList.toggle('sharp', Number.isInteger(factor) && !view.draft);
  $('zoom-reset').textContent = `${view.width ? Math.round(factor * 100) : 100}%`;
  $('zoom-fit').classList.toggle('chosen', zoom === 'fit');
  stage.scrollTo(
    Math.round(x * stage.scrollWidth - stage.clientWidth / 2),
    Math.round(y * stage.scrollHeight - stage.clientHeight / 2),
  );
}

const zoomIn = () => setZoom(ZOOMS.find((zoom) => zoom > zoomFactor()) ?? view.zoom);
const zoomOut = () => setZoom(ZOOMS.findLast((zoom) => zoom < zoomFactor()) ?? view.zoom);

function setPictureSize(width, height, draft) {
  Object.assign(view, { width, height, draft });
  setZoom(view.zoom);
}

function setBackground(name, css = BACKGROUNDS[name]) {
  view.background = name;
  $('picture').style.background = css;
  for (const control of $('backgrounds').children) {
    control.classList.toggle('chosen', control.id === name);
  }
}

/** Nothing shows through an opaque picture. */
function setOpaque(opaque) {
  $('opaque').hidden = !opaque;
  for (const control of $('backgrounds').children) {
    control.disabled = opaque;
  }
}

function cycleBackground() {
  const names = Object.keys(BACKGROUNDS);
  setBackground(names[(names.indexOf(view.background) + 1) % names.length]);
}

for (const name of Object.keys(BACKGROUNDS)) {
  $(name).onclick = () => setBackground(name);
}
$('color').onclick = $('color').oninput = () => setBackground('color', $('color').value);
$('image').onclick = () => $('image-file').click();
$('image-file').onchange = ({ target }) => {
  setBackground('image', `#000 url(${URL.createObjectURL(target.files[0])}) center / cover`);
  target.value = ''; // or choosing the same file again would do nothing
};
$('zoom-in').onclick = zoomIn;
$('zoom-out').onclick = zoomOut;
$('zoom-reset').onclick = () => setZoom(1);
$('zoom-fit').onclick = () => setZoom('fit');
new ResizeObserver(() => setZoom(view.zoom)).observe($('stage'), { box: 'border-box' });
setBackground('checker');
