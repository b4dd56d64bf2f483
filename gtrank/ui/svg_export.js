// "Figure as SVG": a chart as it stands on screen, in plain shapes and text that any drawing program opens.
const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 12;

function shape(parent, name, attributes, text) {
  const made = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) {
    made.setAttribute(key, typeof value === "number" ? +value.toFixed(2) : value);
  }
  if (text) made.textContent = text;
  return made;
}

function paint(colour, opacity = 1) {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
  return { fill: `rgb(${red},${green},${blue})`, "fill-opacity": alpha * opacity };
}

class Drawing {
  constructor(origin) {
    this.svg = document.createElementNS(SVG, "svg");
    Object.assign(this, { origin, width: origin.width, height: 0 });
  }

  place({ left, top, width, height }) {
    const box = { x: left - this.origin.left, y: top - this.origin.top, width, height };
    this.width = Math.max(this.width, box.x + width);
    this.height = Math.max(this.height, box.y + height);
    return box;
  }

  rectangle(box, fill) {
    if (box.width > 0 && box.height > 0 && fill["fill-opacity"] !== 0) shape(this.svg, "rect", { ...box, ...fill });
  }

  hatching(colour) {
    const id = `hatching-${colour.match(/\d+/g).join("-")}`;
    const tile = { id, width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
    if (!this.svg.getElementById(id)) shape(shape(this.svg, "pattern", tile), "rect", { width: 2.5, height: 6, ...paint(colour) });
    return { fill: `url(#${id})` };
  }

  box(element, style, opacity) {
    const { x, y, width, height } = this.place(element.getBoundingClientRect());
    if (element.matches(".gt-diamond")) {
      const points = [x + width / 2, y, x + width, y + height / 2, x + width / 2, y + height, x, y + height / 2].join(" ");
      return shape(this.svg, "polygon", { points, ...paint(style.backgroundColor, opacity) });
    }
    this.rectangle({ x, y, width, height }, paint(style.backgroundColor, opacity));
    // The stylesheet has two kinds of gradient: hatching, and the line through an interval.
    const stripe = style.backgroundImage.match(/rgba?\([^)]*\)/)?.[0];
    if (style.backgroundImage.startsWith("repeating")) this.rectangle({ x, y, width, height }, this.hatching(stripe));
    else if (stripe) this.rectangle({ x, y: y + height / 2 - 1, width, height: 2 }, paint(stripe, opacity));
    for (const side of ["Left", "Right", "Top", "Bottom"]) {
      const thick = parseFloat(style[`border${side}Width`]);
      const edge = {
        Left: { x, y, width: thick, height },
        Right: { x: x + width - thick, y, width: thick, height },
        Top: { x, y, width, height: thick },
        Bottom: { x, y: y + height - thick, width, height: thick },
      };
      this.rectangle(edge[side], paint(style[`border${side}Color`], opacity));
    }
  }

  text(node, style, opacity) {
    const range = document.createRange();
    const boxOf = (start, end) => (range.setStart(node, start), range.setEnd(node, end), range.getBoundingClientRect());
    if (style.writingMode !== "horizontal-tb") {
      const { x, y, width, height } = this.place(boxOf(0, node.length));
      const turned = { transform: `translate(${x + 0.75 * width} ${y + height}) rotate(-90)`, "font-size": parseFloat(style.fontSize) };
      return shape(this.svg, "text", { ...turned, ...paint(style.color, opacity) }, node.data);
    }
    const lines = [];
    for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
      if (!segment.trim()) continue;
      const { top, width, height } = boxOf(index, index + segment.length);
      if (!lines.length || (width && top > lines.at(-1).top + height / 2)) lines.push({ start: index, top });
      lines.at(-1).end = index + segment.length;
    }
    for (const { start, end } of lines) {
      const { x, y, width, height } = this.place(boxOf(start, end));
      const font = { "font-size": parseFloat(style.fontSize), "font-weight": style.fontWeight, "font-style": style.fontStyle };
      // A fixed length keeps neighbours apart where the reader has another font.
      const fitted = { x, y: y + 0.75 * height, textLength: width, lengthAdjust: "spacingAndGlyphs" };
      if (width) shape(this.svg, "text", { ...fitted, ...font, ...paint(style.color, opacity) }, node.data.slice(start, end));
    }
  }

  async drawing(element) {
    const box = this.place(element.getBoundingClientRect());
    const image = element.src
      ? atob(element.src.split(",")[1])
      : await window.Plotly.toImage(element, { format: "svg", ...box, imageDataOnly: true });
    shape(this.svg, "svg", box).append(new DOMParser().parseFromString(image, "image/svg+xml").documentElement);
  }

  async add(element, opacity = 1) {
    if (!element.checkVisibility() || element.matches("[class*='st-key-saving_'], button, .gt-reading")) return;
    if (element.matches(".js-plotly-plot, .gt-plot img")) return this.drawing(element);
    const style = getComputedStyle(element);
    opacity *= style.opacity;
    if (element.closest(".gt")) this.box(element, style, opacity);
    for (const child of element.childNodes) {
      if (child.nodeType === Node.TEXT_NODE) this.text(child, style, opacity);
      else if (child.nodeType === Node.ELEMENT_NODE) await this.add(child, opacity);
    }
  }
}

async function saveAsSvg(button) {
  const chart = button.closest("[class*='st-key-chart_']");
  const drawing = new Drawing(chart.getBoundingClientRect());
  const { svg } = drawing;
  const page = getComputedStyle(document.querySelector("[data-testid=stApp]"));
  shape(svg, "title", {}, chart.querySelector(".gt-title").textContent);
  shape(svg, "desc", {}, button.dataset.maker);
  const paper = shape(svg, "rect", { x: -MARGIN, y: -MARGIN, ...paint(page.backgroundColor) });
  await drawing.add(chart);
  const [width, height] = [drawing.width, drawing.height].map((size) => Math.ceil(size) + 2 * MARGIN);
  for (const part of [svg, paper]) Object.entries({ width, height }).forEach((pair) => part.setAttribute(...pair));
  svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  svg.setAttribute("font-family", page.fontFamily);
  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: button.dataset.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

if (!window.gtrankSavesSvg) {
  window.gtrankSavesSvg = true;
  addEventListener("click", ({ target }) => target.closest?.(".gt-svg") && saveAsSvg(target.closest(".gt-svg")));
}
