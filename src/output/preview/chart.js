// The number of live particles of each emitter: a line over time, and a figure for this frame.

/** Steps of the golden angle keep any number of hues apart. */
const emitterColor = (i) => `hsl(${(30 + i * 137.5) % 360} 80% 66%)`;

function addShape(kind, attribute, value, color) {
  const shape = document.createElementNS($('chart').namespaceURI, kind);
  shape.setAttribute(attribute, value);
  shape.style.color = color;
  $('chart').append(shape);
}

const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

function drawChart(emitters) {
  const peak = largest(emitters.map(({ alive }) => largest(alive)));
  $('scale').textContent = emitters.length > 0 ? `live particles, 0 to ${peak}` : '';
  $('chart').replaceChildren();
  $('legend').replaceChildren();
  emitters.forEach(({ name, alive }, i) => {
    const x = (index) => index / Math.max(alive.length - 1, 1);
    const y = (count) => 0.98 - (0.76 * count) / Math.max(peak, 1); // leaves room for the caption
    const points = alive.map((count, index) => `${x(index)},${y(count)}`).join(' ');
    addShape('path', 'd', `M0,1 ${points} ${x(alive.length - 1)},1z`, emitterColor(i));
    addShape('polyline', 'points', points, emitterColor(i));

    const item = $('legend').appendChild(document.createElement('li'));
    item.style.color = emitterColor(i);
    item.appendChild(document.createElement('span')).textContent = name;
    item.appendChild(document.createElement('b')).style.width = `${`${largest(alive)}`.length}ch`;
  });
}

/** Returns the total. */
function showCounts(emitters, index) {
  emitters.forEach(({ alive }, i) => {
    $('legend').children[i].lastChild.textContent = alive[index];
  });
  return emitters.reduce((sum, { alive }) => sum + alive[index], 0);
}
