// What a followed slider gains: Play, its tipping points, and a line that explains them.
const LET_GO = "Let go to update";
const NOTES = {
  waiting: "Getting ready to follow…",
  "too large": "Too large to follow: updates on release",
  failed: LET_GO,
};

function child(parent, name, className, where) {
  return parent.querySelector(`:scope > .${className}`) ?? parent.insertAdjacentElement(where, Object.assign(document.createElement(name), { className }));
}

/** Setting an attribute to the value that it has would still make the browser work out styles again. */
function update(target, values) {
  for (const [name, value] of Object.entries(values)) if (target[name] !== value) target[name] = value;
}

/** A tipping point that is known only to within several steps is a band over them. */
function mark(layer, input, tips) {
  const percent = (steps) => `${(100 * steps * input.step) / (input.max - input.min)}%`;
  layer.replaceChildren(
    ...tips.map(([low, high, title]) => {
      const tick = Object.assign(document.createElement("i"), { title });
      tick.style.left = percent(high - low > 1 ? low : low + 0.5);
      if (high - low > 1) Object.assign(tick, { className: "gt-band-of-steps" }).style.width = percent(high - low);
      return tick;
    }),
  );
  input.setAttribute("aria-description", tips.slice(0, 5).map((tip) => tip[2]).join(" "));
}

/** Unless the page `hasResult` that follows, there is nothing to play. */
export function decorate(box, { state = "", tips = [], parts } = {}, { hasResult, hasPlay }, words, held, isPlaying) {
  const input = box.querySelector("input[type=range]");
  const layer = child(input.closest("[role=group]").firstElementChild, "div", "gt-track-marks", "afterbegin");
  if (layer.tips !== tips && (layer.tips?.length || tips.length)) mark(layer, input, tips);
  layer.tips = tips;
  const trouble = state === "waiting" && parts ? "" : NOTES[state];
  const note = (held || state === "too large") && (hasResult ? trouble : LET_GO);
  update(layer.dataset, { state, note: note || (tips.length ? words.ticks : "") });
  box.toggleAttribute("data-moving", Boolean(held?.isPressed && held.hasMoved && hasResult));
  const button = child(box, "button", "gt-play", "beforeend");
  const text = isPlaying ? words.stop : words.play;
  if (button.dataset.text !== text) button.textContent = button.dataset.text = text; // the browser may have translated it
  const title = `${text}: ${box.querySelector("label")?.textContent}`;
  update(button, { title, ariaLabel: title, hidden: !hasResult || !hasPlay || state === "too large" });
  button.toggleAttribute("data-playing", isPlaying);
}
