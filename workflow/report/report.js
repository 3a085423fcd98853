"use strict";
// Everything from the study reaches the page as text nodes, never as markup.
const { tables, profiles } = JSON.parse(document.getElementById("data").textContent);
const COLOURS = ["#000000", "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"];
const GENE_COLUMNS = ["gene", "tf", "partner"];
const NAME_COLUMNS = ["regulator_names", "upstream_names", "match"];
const MOST_ROWS = 200;

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function quiet(text) {
  return Object.assign(element("p", text), { className: "quiet" });
}

function shown(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "");
  return String(Number(value.toPrecision(3)));
}

function grid(columns, rows) {
  const body = element("tbody");
  const fill = () => body.replaceChildren(...rows.slice(0, MOST_ROWS).map(
    (row) => element("tr", ...row.map((value) => element("td", shown(value))))));
  const head = columns.map((name, i) => {
    let sign = 1;
    const button = element("button", name);
    button.onclick = () => {
      sign = -sign;
      rows.sort((a, b) => (a[i] === null) - (b[i] === null) || sign * ((a[i] > b[i]) - (a[i] < b[i])));
      fill();
    };
    return element("th", button);
  });
  fill();
  const table = element("table", element("thead", element("tr", ...head)), body);
  return Object.assign(element("div", table), { className: "scroll" });
}

function showTable() {
  const name = document.getElementById("table-name").value;
  const words = document.getElementById("table-search").value.toLowerCase().split(/\s+/);
  const { columns, data, rows, kept } = tables[name];
  const found = data.filter((row) => {
    const text = row.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  let note = `${found.length} matching rows`;
  if (found.length > MOST_ROWS) note += `, of which the first ${MOST_ROWS} are shown`;
  if (rows > data.length) note += `. This page holds ${data.length} of the ${rows} rows of tables/${name}.tsv${kept && `: ${kept}`}`;
  document.getElementById("table-result").replaceChildren(
    quiet(`${note}. Click a header to sort.`), grid(columns, found));
}

const tracks = profiles.tracks.map(([name, packed]) => [name, atob(packed)]);

function profile(bytes, index) {
  return profiles.conditions.map((_, i) => {
    const steps = (bytes.charCodeAt(index * profiles.conditions.length + i) << 24) >> 24;
    return steps === -128 ? null : steps * profiles.step;
  });
}

function chart(title, index, effects) {
  const lines = tracks
    .filter(([name]) => name.startsWith("effect") === effects)
    .map(([name, bytes]) => [name, profile(bytes, index)])
    .filter(([, values]) => values.some((value) => value !== null));
  if (!lines.length) return "";
  const limit = Math.ceil(Math.max(1, ...lines.flatMap(([, values]) => values.map(Math.abs))));
  const x = (i) => 50 + (880 * (i + 0.5)) / profiles.conditions.length;
  const y = (value) => 120 - (90 * value) / limit;
  const label = (text, attributes) => shape("text", { "font-size": 12, ...attributes }, text);
  const svg = shape("svg", { viewBox: "0 0 980 300", role: "img", "aria-label": title });
  for (const value of [-limit, 0, limit]) {
    svg.append(shape("line", { x1: 50, x2: 930, y1: y(value), y2: y(value), stroke: "#ddd" }),
      label(value, { x: 44, y: y(value) + 4, "text-anchor": "end" }));
  }
  svg.append(label("log\u2082 ratio", { transform: "translate(14 145) rotate(-90)" }));
  let labelled = -Infinity;
  profiles.stresses.forEach((stress, i) => {
    if (stress === profiles.stresses[i - 1]) return;
    svg.append(shape("line", { x1: x(i - 0.5), x2: x(i - 0.5), y1: 30, y2: 210, stroke: "#eee" }));
    if (x(i) - labelled < 18) return;
    labelled = x(i);
    svg.append(label(stress, { transform: `translate(${x(i)} 220) rotate(40)` }));
  });
  lines.forEach(([name, values], n) => {
    const colour = COLOURS[(n + effects) % COLOURS.length];
    const path = values.map((value, i) => value === null ? "" :
      `${(values[i - 1] ?? null) === null ? "M" : "L"}${x(i)} ${y(value)}`).join("");
    svg.append(shape("path", { d: path, fill: "none", stroke: colour }),
      label(`\u25cf ${name}`, { x: 50 + 220 * n, y: 16, fill: colour }));
    values.forEach((value, i) => value === null || svg.append(shape(
      "circle", { cx: x(i), cy: y(value), r: 2, fill: colour },
      shape("title", {}, `${profiles.conditions[i]}: ${value.toFixed(1)}`))));
  });
  return element("div", element("h4", title), svg);
}

function showGene() {
  const typed = document.getElementById("gene").value.trim().toUpperCase();
  const result = document.getElementById("gene-result");
  const index = [
    profiles.genes.findIndex((gene) => gene.toUpperCase() === typed),
    profiles.names.findIndex((name) => name.toUpperCase() === typed),
    profiles.aliases.findIndex((aliases) => aliases.toUpperCase().split("|").includes(typed)),
  ].find((i) => i >= 0);
  if (!typed || index === undefined) {
    result.replaceChildren(typed ? quiet("No measured gene has this name.") : "");
    return;
  }
  const gene = profiles.genes[index];
  const name = profiles.names[index] || gene;
  result.replaceChildren(element("h3", name === gene ? gene : `${name} (${gene})`),
    chart(tracks.length > 1 ? "Profile, and the final model's fit to it" : "Profile", index, false),
    chart("Predicted response to perturbations", index, true));
  for (const [title, { columns, data, rows, kept }] of Object.entries(tables)) {
    const found = data.filter((row) => columns.some((column, i) =>
      (GENE_COLUMNS.includes(column) && row[i] === gene) ||
      (NAME_COLUMNS.includes(column) && `,${row[i]},`.includes(`,${name},`))));
    const note = kept && rows > data.length ? quiet(`This page holds only ${kept}.`) : "";
    if (found.length) result.append(element("h4", `${title} (${found.length})`), note, grid(columns, found));
  }
}

// Figures are shown at one and a third times their printed size, so that all text is equally large.
for (const image of document.images) {
  image.decode().then(() => { image.width = (128 * image.naturalWidth) / image.dataset.dpi; });
}
const chooser = document.getElementById("table-name");
chooser.append(...Object.keys(tables).map((name) => element("option", name)));
chooser.onchange = document.getElementById("table-search").oninput = showTable;
document.getElementById("gene").oninput = showGene;
showTable();
