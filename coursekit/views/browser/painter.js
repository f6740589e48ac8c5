// Shapes in pixels to SVG. `still.py` paints the same shapes with matplotlib.

export function make(tag, attributes = {}, parent = null) {
  const svg = ["svg", "g", "path", "text", "rect", "circle"].includes(tag);
  const node = svg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  assign(node, attributes);
  parent?.append(node);
  return node;
}

export function assign(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

export function write(node, text) {
  if (node.textContent === text) return;
  // Editing the text node in place spares JupyterLab's observers and style rules.
  if (node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
}

// Returns a place inside `box` where a change does not make Chromium lay out the whole page.
// `box` must have a size of its own. It could not be that place itself, being a flex or grid item.
export function apart(box) {
  return make("div", { class: "ll-apart" }, box);
}

function attributesOf(shape) {
  const { colour, opacity, pieces, width } = shape;
  if (shape.kind === "label") {
    const [x, y] = pieces[0] ?? [-999, -999];
    const anchor = { left: "start", center: "middle", right: "end" }[shape.align];
    return { x, y, fill: colour, opacity, "text-anchor": anchor };
  }
  const stroke = { stroke: colour, "stroke-opacity": opacity };
  if (shape.kind === "dots") {
    const points = pieces[0] ?? [];
    let d = "";
    for (let i = 0; i < points.length; i += 2) d += `M${points[i]} ${points[i + 1]}${shape.glyph}`;
    const edge = shape.hollow ? shape.size / 5 : 0;
    const fill = shape.hollow ? "white" : colour;
    return { d, ...stroke, "stroke-linejoin": "round", "stroke-width": edge, fill, "fill-opacity": opacity };
  }
  const isThin = width < 1.5; // Round ends and corners would be dear to paint, and go unseen.
  const closed = shape.kind === "polygons";
  return {
    d: pieces.map((piece) => `M${piece.join(" ")}${closed ? "Z" : ""}`).join(""),
    ...stroke,
    "stroke-width": width,
    "stroke-dasharray": shape.dashed ? `${3.7 * width} ${1.6 * width}` : "none",
    "stroke-linecap": shape.dashed || isThin ? "butt" : "round",
    "stroke-linejoin": isThin ? "bevel" : "round",
    fill: closed ? colour : "none",
    "fill-opacity": closed ? shape.tint * opacity : 0,
  };
}

// Chromium sorts the whole page into layers again whenever the extent of a group's paint changes.
// An unseen box beyond every mark (see `REACH` in `shapes.py`) holds that extent still.
export function steadied(group) {
  make("rect", { x: -6000, y: -6000, width: 13000, height: 13000, fill: "none" }, group);
  return group;
}

// Returns a function that paints a list of shapes, reusing the nodes of the last list.
export function painter(svg, boxes) {
  // A nested svg clips whatever leaves its panel.
  const layers = boxes.map((box) => {
    const [x, y, width, height] = box;
    return steadied(make("svg", { x, y, width, height, viewBox: box.join(" "), "aria-hidden": true }, svg));
  });
  const nodes = new Map();
  const shown = new WeakMap(); // The shape that each node shows.

  return (shapes) => {
    const wanted = new Map(shapes.map((shape) => [`${shape.kind} ${shape.key}`, shape]));
    // Those that leave go first, or every later node would be moved in front of them.
    for (const [id, node] of nodes) {
      if (wanted.has(id)) continue;
      node.remove();
      nodes.delete(id);
    }
    const counts = layers.map(() => 1); // Marks come after the unseen box.
    for (const [id, shape] of wanted) {
      const tag = shape.kind === "label" ? "text" : "path";
      const node = nodes.get(id) ?? make(tag, { "data-mark": shape.key });
      if (shown.get(node) !== shape) assign(node, attributesOf(shape));
      shown.set(node, shape);
      if (shape.kind === "label") write(node, shape.text);
      const place = layers[shape.panel].children[counts[shape.panel]++];
      if (place !== node) layers[shape.panel].insertBefore(node, place ?? null);
      nodes.set(id, node);
    }
  };
}
