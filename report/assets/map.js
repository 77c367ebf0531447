// The latent map: two components of the embedding, coloured by any layout column.

/** @typedef {{name: string, numeric: boolean, values: (string|number|null)[]}} MapField */
/** @type {{ids: string[], components: number[][], fields: MapField[], first: number, palette: string[], ramp: number[][]}} */
const map = JSON.parse(byId("map-data").textContent);

const mapMargin = { left: 56, right: 12, top: 10, bottom: 42 };

/** @type {number[][]} Where each sample was last drawn. */
let places = [];

/**
 * @param {number[]} values @param {number} from @param {number} to In pixels.
 * @returns {{place: (value: number) => number, ticks: number[]}}
 */
function mapAxis(values, from, to) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const span = high - low || 1;
  const power = 10 ** Math.floor(Math.log10(span / 7));
  const step = power * [1, 2, 5, 10].find((factor) => span / (power * factor) <= 7.001);
  const ticks = Array.from({ length: 8 }, (_, i) => (Math.ceil(low / step) + i) * step).filter((tick) => tick <= high);
  return { place: (value) => from + (to - from) * (0.03 + (0.94 * (value - low)) / span), ticks };
}

function drawMap() {
  const canvas = byId("map");
  const [width, height, scale] = [canvas.clientWidth, Math.round(canvas.clientWidth * 0.58), Math.max(2, devicePixelRatio)];
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const [xs, ys] = ["map-x", "map-y"].map((id) => map.components[byId(id).selectedIndex]);
  const [left, right, top, bottom] = [mapMargin.left, width - mapMargin.right, mapMargin.top, height - mapMargin.bottom];
  const [x, y] = [mapAxis(xs, left, right), mapAxis(ys, bottom, top)];
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  Object.assign(pen, { font: "12px system-ui", textAlign: "center", textBaseline: "middle", fillStyle: "#5d6877", strokeStyle: "#aab2bd" });
  pen.strokeRect(left, top, right - left, bottom - top);
  for (const tick of x.ticks) pen.fillText(Number(tick.toPrecision(4)), x.place(tick), bottom + 12);
  for (const tick of y.ticks) pen.fillText(Number(tick.toPrecision(4)), left - 18, y.place(tick));
  pen.fillText(byId("map-x").value, (left + right) / 2, height - 10);
  pen.fillText(byId("map-y").value, 9, (top + bottom) / 2);

  const field = map.fields[byId("map-colour").selectedIndex];
  const colour = colourScale(map, field.values, field, byId("map-legend"), "no value");
  const radius = Math.max(1.3, 5 - Math.log10(xs.length) * 0.8);
  places = xs.map((_, i) => [x.place(xs[i]), y.place(ys[i])]);
  pen.globalAlpha = 0.75;
  places.forEach((place, i) => {
    pen.fillStyle = colour(field.values[i]);
    pen.beginPath();
    pen.arc(...place, radius, 0, 2 * Math.PI);
    pen.fill();
  });
}

/** @param {MouseEvent} event */
function describeNearest(event) {
  const distances = places.map(([x, y]) => Math.hypot(x - event.offsetX, y - event.offsetY));
  const i = distances.reduce((best, distance, j) => (distance < distances[best] ? j : best), 0);
  const known = map.fields.filter((field) => field.values[i] !== null).map((field) => `${field.name} ${field.values[i]}`);
  byId("map").title = distances[i] < 12 ? [map.ids[i], ...known].join("\n") : "";
}

for (const id of ["map-x", "map-y"]) fillSelect(id, map.components.map((_, i) => `z${i + 1}`));
fillSelect("map-colour", map.fields.map((field) => field.name));
byId("map-y").selectedIndex = Math.min(1, map.components.length - 1);
byId("map-colour").selectedIndex = map.first;
for (const id of ["map-x", "map-y", "map-colour"]) byId(id).onchange = drawMap;
byId("map").onmousemove = describeNearest;
addEventListener("resize", drawMap);
drawMap();
