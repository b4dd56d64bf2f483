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
    const left = inner.left - outer.left + xaxis._offset + xaxis.l2p(+x);
    style.translate = `${left}px ${inner.top - outer.top + yaxis._offset + (y ? yaxis.l2p(+y) : 0)}px`;
    style.visibility = within(xaxis, x) && (!y || within(yaxis, y)) ? "" : "hidden";
    if (!y) style.height = `${yaxis._length}px`;
  }
}

// From one step to the next mostly numbers change, and new elements would cost the browser twice the time.
function patch(old, wanted) {
  const [olds, news] = [[...old.childNodes], [...wanted.childNodes]];
  news.forEach((node, k) => {
    const mine = olds[k];
    if (!mine) return old.append(node);
    if (mine.nodeName !== node.nodeName) return mine.replaceWith(node);
    if (mine.isEqualNode(node)) return;
    if (mine.nodeType !== Node.ELEMENT_NODE) return (mine.data = node.data);
    for (const name of mine.getAttributeNames()) if (!node.hasAttribute(name)) mine.removeAttribute(name);
    for (const { name, value } of node.attributes) if (mine.getAttribute(name) !== value) mine.setAttribute(name, value);
    patch(mine, node);
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

function fill(ghost, host, html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = ghost.html = html; // made by templates that escape users' text
  const onThePage = host.querySelectorAll("details:not(.gt-frame *)");
  parsed.content.querySelectorAll("details").forEach((fold, k) => (fold.open = onThePage[k]?.open));
  patch(ghost, parsed.content);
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
  const pushed = box.getBoundingClientRect().top - top;
  if (pushed) main().scrollTop += pushed;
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
