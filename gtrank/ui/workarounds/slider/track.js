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

function mark(layer, input, frames) {
  const valueAt = (step) => +(+input.min + step * input.step).toFixed(6);
  const told = frames.tips.map(([step, event]) => `From ${valueAt(step - 1)} to ${valueAt(step)}: ${event}.`);
  layer.replaceChildren(
    ...frames.tips.map(([step], k) => {
      const tick = Object.assign(document.createElement("i"), { title: told[k] });
      tick.style.left = `${(100 * (step - 0.5)) / frames.steps}%`;
      return tick;
    }),
  );
  input.setAttribute("aria-description", told.slice(0, 5).join(" "));
}

/** Unless the page `hasResult` that follows, there is nothing to play. */
export function decorate(box, frames = { tips: [] }, { hasResult, hasPlay }, isHeld, isPlaying) {
  const input = box.querySelector("input[type=range]");
  const layer = child(input.closest("[role=group]").firstElementChild, "div", "gt-track-marks", "afterbegin");
  if (layer.tips !== frames.tips && (layer.tips?.length || frames.tips.length)) mark(layer, input, frames);
  layer.tips = frames.tips;
  layer.dataset.state = frames.state ?? "";
  const note = (isHeld || frames.state === "too large") && (hasResult ? NOTES[frames.state] : LET_GO);
  layer.dataset.note = note || (frames.tips.length ? "Ticks mark tipping points" : "");
  const button = child(box, "button", "gt-play", "beforeend");
  const text = isPlaying ? "Stop" : "Play";
  if (button.dataset.text !== text) button.textContent = button.dataset.text = text; // the browser may have translated it
  button.title = button.ariaLabel = `${text}: ${box.querySelector("label")?.textContent}`;
  button.hidden = !hasResult || !hasPlay || frames.state === "too large";
  button.toggleAttribute("data-playing", isPlaying);
}
