"use strict";

const numbers = (text) => text.split(" ").map(Number);

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A fourth view, made here so that the file holds each image once. The golden is on the left. The
// divider and the labels belong to the pane, not the picture, so they stay put when that scrolls.
function addWipe(views) {
  const expected = views.querySelector(".expected");
  const actual = views.querySelector(".actual");
  if (!expected || !actual) return;
  const figure = add(views, "figure", { className: "wipe" });
  const caption = add(figure, "figcaption");
  add(caption, "span", { textContent: "Expected" });
  add(caption, "span", { textContent: "Actual" });
  const pane = add(figure, "div", { className: "pane" });
  const stage = add(pane, "div", { className: "stage" });
  add(stage, "div", { className: "cover" }).append(expected.cloneNode());
  stage.append(actual.cloneNode());
  add(stage, "div", { className: "divider" });
  const slider = add(figure, "input", { type: "range", step: "any", ariaLabel: "Wipe" });
  const shownWidth = () => Math.min(pane.clientWidth, stage.offsetWidth);
  slider.oninput = () => {
    const percent = (100 * pane.scrollLeft + slider.value * shownWidth()) / stage.offsetWidth;
    stage.style.setProperty("--wipe", `${percent}%`);
    caption.style.width = slider.style.width = `max(${shownWidth()}px, min(100%, 160px))`;
  };
  pane.addEventListener("scroll", slider.oninput);
  const resizing = new ResizeObserver(slider.oninput);
  [pane, stage].forEach((element) => resizing.observe(element));
  stage.onpointerdown = stage.onpointermove = (event) => {
    if (event.type === "pointerdown") stage.setPointerCapture(event.pointerId);
    if (!stage.hasPointerCapture(event.pointerId)) return;
    slider.value = (100 * (event.clientX - pane.getBoundingClientRect().left)) / shownWidth();
    slider.oninput();
  };
}

// A page served over plain HTTP has no clipboard, so the command is left selected too.
function addCopyButton(code) {
  const select = () => getSelection().selectAllChildren(code);
  const button = add(code.parentNode, "button", { textContent: "Copy" });
  code.onfocus = select;
  button.onclick = async () => {
    select();
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl+C";
    }
  };
}

// One lost spark is easy to overlook, so the heat map boxes the failing pixels.
function markArea(views) {
  const [columns, rows] = numbers(views.dataset.size);
  const [x, y, width, height] = numbers(views.dataset.area);
  if (width === 0) return;
  const share = (part, whole) => `${(100 * part) / whole}%`;
  const box = add(views.querySelector(".heat").parentNode, "div", { className: "area" });
  Object.assign(box.style, {
    left: share(x, columns),
    top: share(y, rows),
    width: share(width, columns),
    height: share(height, rows),
  });
}

function scrollTogether(views) {
  const panes = views.querySelectorAll(".pane");
  for (const pane of panes) {
    pane.onscroll = () => panes.forEach((other) => other.scrollTo(pane.scrollLeft, pane.scrollTop));
  }
}

// Zoom 0 fits the pane, by a whole factor where it can. The failing pixels stay in the middle.
function setZoom(views, zoom) {
  const [columns, rows] = numbers(views.dataset.size);
  const [x, y, width, height] = numbers(views.dataset.area);
  for (const pane of views.querySelectorAll(".pane")) {
    const room = parseFloat(getComputedStyle(pane).maxHeight);
    const fit = Math.min(pane.offsetWidth / columns, room / rows);
    const scale = zoom || Math.floor(fit) || fit;
    Object.assign(pane.firstChild.style, { width: `${columns * scale}px`, height: `${rows * scale}px` });
    for (const image of pane.querySelectorAll("img")) {
      image.style.width = `${image.naturalWidth * scale}px`;
    }
    pane.scrollTo((x + width / 2) * scale - pane.clientWidth / 2, (y + height / 2) * scale - pane.clientHeight / 2);
  }
}

const allViews = document.querySelectorAll(".views");
const zoom = document.getElementById("zoom");
const backdrop = document.getElementById("backdrop");
for (const step of [addWipe, markArea, scrollTogether]) allViews.forEach(step);
document.querySelectorAll(".accept code").forEach(addCopyButton);
window.onload = window.onresize = zoom.onchange = () =>
  allViews.forEach((views) => setZoom(views, Number(zoom.value)));
backdrop.onchange = () => (document.documentElement.dataset.backdrop = backdrop.value);
