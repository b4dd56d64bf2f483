// Putting a frame in front of the page. Streamlit's own elements are only hidden or dimmed, by follow.css.
const main = () => document.querySelector("[data-testid=stMain]");
const ghosts = new Map(); // by key: the element that stands in for a part
let flagged = [];

function flag(wanted) {
  for (const [element, name] of flagged) {
    if (!wanted.some((own) => own[0] === element && own[1] === name)) element.removeAttribute(name);
  }
  flagged = wanted.filter(([element]) => element);
  for (const [element, name] of flagged) element.toggleAttribute(name, true);
}

function placeMarks(ghost, host) {
  const plot = host.querySelector(".js-plotly-plot");
  const { xaxis, yaxis } = plot?._fullLayout ?? {};
  if (!xaxis?._length) return ghost.remove();
  const [inner, outer] = [plot, ghost].map((element) => element.getBoundingClientRect());
  const within = (axis, value) => Math.abs(axis.l2p(+value) - axis._length / 2) <= axis._length / 2 + 1;
  for (const { style, dataset: { x, y } } of ghost.querySelectorAll("i")) {
    style.left = `${inner.left - outer.left + xaxis._offset + xaxis.l2p(+x)}px`;
    style.top = `${inner.top - outer.top + yaxis._offset + (y ? yaxis.l2p(+y) : 0)}px`;
    style.visibility = within(xaxis, x) && (!y || within(yaxis, y)) ? "" : "hidden";
    if (!y) style.height = `${yaxis._length}px`;
  }
}

function fill(ghost, host, html) {
  const folds = (within) => [...within.querySelectorAll("details")];
  const wereOpen = folds(host).map((fold) => fold.open);
  ghost.innerHTML = ghost.html = html; // made by templates that escape users' text
  folds(ghost).forEach((fold, k) => (fold.open = wereOpen[k]));
}

/** `frame` holds HTML by key. `box` is the slider being dragged, and `twins` are the others of its `lever`. */
export function stage(frame, { lever, steady }, box, twins) {
  const wanted = [[main(), "data-dragging-on"], [box.closest(".stElementContainer"), "data-current"]];
  wanted.push(...steady.map((key) => [main().querySelector(`.st-key-${key}`), "data-current"]));
  const shown = [];
  const top = box.getBoundingClientRect().top;
  for (const [key, html] of Object.entries(frame)) {
    const host = main().querySelector(`:is(.st-key-chart_${key}, .st-key-${key}):is(.stVerticalBlock, .stHorizontalBlock)`);
    if (!host) continue;
    if (!ghosts.has(key)) ghosts.set(key, Object.assign(document.createElement("div"), { className: "gt-frame" }));
    const ghost = ghosts.get(key);
    if (ghost.parentElement !== host) host.prepend(ghost);
    if (ghost.html !== html) fill(ghost, host, html);
    const marks = ghost.querySelector(".gt-marks");
    wanted.push([host, marks ? "data-marked" : "data-following"]);
    if (marks?.dataset.along === lever) wanted.push([host, "data-current"]);
    for (const trace of marks ? host.querySelectorAll(".scatterlayer .trace") : []) {
      if (trace.__data__[0].trace.meta === "mark") wanted.push([trace, "data-replaced"]);
    }
    shown.push({ key, ghost, host, marks });
  }
  removeGhosts(shown.map(({ key }) => key));
  flag([...wanted, ...twins.map((twin) => [twin, "data-outdated"])]);
  // A sentence above the slider may have gained a line, which must not push it from under the finger.
  main().scrollTop += box.getBoundingClientRect().top - top;
  for (const { ghost, host, marks } of shown) if (marks) placeMarks(ghost, host);
}

function removeGhosts(kept) {
  for (const [key, ghost] of ghosts) {
    if (kept.includes(key)) continue;
    ghost.remove();
    ghosts.delete(key);
  }
}

export function clearStage() {
  removeGhosts([]);
  flag([]);
}
