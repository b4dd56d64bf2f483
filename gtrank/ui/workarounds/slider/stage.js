// Putting a frame in front of the page. Streamlit's own elements are only hidden or dimmed, by follow.css.
import { fill } from "./patch.js";

const main = () => document.querySelector("[data-testid=stMain]");
const overlays = new Map(); // by key: the element that stands in for a part
let flagged = [];

function flag(wanted) {
  for (const [element, name] of flagged) {
    if (!wanted.some((pair) => pair[0] === element && pair[1] === name)) element.removeAttribute(name);
  }
  flagged = wanted.filter(([element]) => element);
  for (const [element, name] of flagged) element.toggleAttribute(name, true);
}

/** The box that a chart's values are drawn in, and the values at its left, right, bottom and top. */
function areaOf(host) {
  const [area, plot] = [".gt-area", ".js-plotly-plot"].map((kind) => host.querySelector(kind));
  if (area) return { box: area.getBoundingClientRect(), range: area.dataset.range.split(" ").map(Number) };
  const { xaxis: x, yaxis: y } = plot?._fullLayout ?? {};
  if (!x?._length) return null;
  const { left, top } = plot.getBoundingClientRect();
  return { box: new DOMRect(left + x._offset, top + y._offset, x._length, y._length), range: [...x.range, ...y.range] };
}

function placeMarks(overlay, host) {
  const area = areaOf(host);
  if (!area) return overlay.remove();
  const [{ box, range: [left, right, bottom, top] }, outer] = [area, overlay.getBoundingClientRect()];
  for (const { style, dataset: { x, y } } of overlay.querySelectorAll("i")) {
    const [across, down] = [(x - left) / (right - left), y ? (top - y) / (top - bottom) : 0];
    style.translate = `${box.left - outer.left + across * box.width}px ${box.top - outer.top + down * box.height}px`;
    style.visibility = [across, down].every((share) => Math.abs(share - 0.5) < 0.505) ? "" : "hidden";
    if (!y) style.height = `${box.height}px`;
  }
}

/** `frame` holds HTML by key, and `otherValue` is its value's text if that is not the thumb's.
 *
 * `box` is the slider being dragged, and `twins` are the others of its `lever`.
 */
export function stage(frame, otherValue, { lever, steady }, box, twins) {
  const section = box.closest("[data-testid=stSidebar] .stVerticalBlock");
  const wanted = [[main(), "data-dragging-on"], [section, "data-dragging-on"], [box.closest(".stElementContainer"), "data-current"]];
  if (otherValue) {
    main().dataset.otherValue = `Shown for ${otherValue}, the nearest value worked out`;
    wanted.push([main(), "data-other-value"]);
  }
  wanted.push(...steady.map((key) => [main().querySelector(`.st-key-${key}`), "data-current"]));
  const shown = [];
  const top = box.getBoundingClientRect().top;
  for (const [key, html] of Object.entries(frame)) {
    const host = main().querySelector(`:is(.st-key-chart_${key}, .st-key-${key}):is(.stVerticalBlock, .stHorizontalBlock)`);
    if (!host) continue;
    if (!overlays.has(key)) overlays.set(key, Object.assign(document.createElement("div"), { className: "gt-frame" }));
    const overlay = overlays.get(key);
    if (overlay.parentElement !== host) host.prepend(overlay);
    fill(overlay, html, host.querySelectorAll("details:not(.gt-frame *)"));
    const marks = overlay.querySelector(".gt-marks");
    wanted.push([host, marks ? "data-marked" : "data-following"]);
    // A chart's last child holds its downloads.
    const covered = marks ? [] : [...host.children].slice(1, host.matches(`.st-key-chart_${key}`) ? -1 : undefined);
    wanted.push(...covered.map((child) => [child, "data-covered"]));
    if (marks?.dataset.along === lever) wanted.push([host, "data-current"]);
    for (const trace of marks ? host.querySelectorAll(".scatterlayer .trace, .gt-area > .gt-diamond") : []) {
      if (!trace.__data__ || trace.__data__[0].trace.meta === "mark") wanted.push([trace, "data-replaced"]);
    }
    shown.push({ key, overlay, host, marks });
  }
  removeOverlays(shown.map(({ key }) => key));
  flag([...wanted, ...twins.map((twin) => [twin, "data-outdated"])]);
  // A sentence above the slider may have gained a line, which must not push it from under the finger.
  const pushed = box.getBoundingClientRect().top - top;
  if (pushed) main().scrollTop += pushed;
  for (const { overlay, host, marks } of shown) if (marks) placeMarks(overlay, host);
}

function removeOverlays(kept) {
  for (const [key, overlay] of overlays) {
    if (kept.includes(key)) continue;
    overlay.remove();
    overlays.delete(key);
  }
}

export function clearStage() {
  removeOverlays([]);
  flag([]);
}
