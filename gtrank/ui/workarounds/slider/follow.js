// Streamlit's slider reports only on release. While one is held, show Python's frame for its value in front of the page.
// These files are served from one address with those of dragging/browser and report/browser, which they import.
import { fly } from "./flights.js";
import { framesOf, keepOnly, nearest, request } from "./frames.js";
import { isPlaying, play, stop, tap } from "./play.js";
import { clearStage, stage } from "./stage.js";
import { decorate } from "./track.js";

const IDLE = 1000; // milliseconds of rest after which the slider last held, or else the page's first, gets its frames unasked
const app = document.querySelector("[data-testid=stApp]");

let listing = "{}";
let sliders = {}; // by key: the name of its frames, and the value that the page shows
let words = {}; // for Play, Stop and the ticks
let held = null; // from the first touch of a slider until the page has caught up with it
let lastHeld = null;
let resting = 0;

const isRunning = () => app.dataset.testScriptState !== "notRunning";
const boxOf = (key) => app.querySelector(`.st-key-${CSS.escape(key)}:not([data-retained=true]) .stSlider`);
const inputOf = (key) => boxOf(key)?.querySelector("input[type=range]:enabled");
const classesAt = (target) => target.closest?.(".stSlider")?.closest(".stElementContainer:not([data-retained=true])")?.classList;
const keyAt = (target) => Object.keys(sliders).find((key) => classesAt(target)?.contains(`st-key-${key}`));
const stepOf = (input) => Math.round((input.valueAsNumber - input.min) / input.step);

function reach(key, isIdle = false) {
  if (!key || (held?.isPressed && held.key !== key)) return;
  request(sliders[key].name, () => (inputOf(key) ? stepOf(inputOf(key)) : 0), isIdle, refresh);
}

function hold(key, isPressed) {
  // A run that something else has started may change the market, and the frames with it.
  if (held?.key !== key) held = { key, name: sliders[key].name, isUnsure: isRunning(), start: inputOf(key)?.value };
  held.isPressed = isPressed;
  lastHeld = key;
  reach(key);
}

function readListing() {
  words = app.querySelector(".gt-sliders")?.dataset ?? {};
  const text = words.sliders ?? "{}";
  if (text === listing) return;
  sliders = JSON.parse((listing = text));
  keepOnly(Object.values(sliders).map((slider) => slider.name));
  clearTimeout(resting);
  resting = setTimeout(() => {
    const first = Object.keys(sliders).find((key) => boxOf(key)?.closest("[data-testid=stMain]"));
    if (!held) reach(lastHeld in sliders ? lastHeld : first, true);
  }, IDLE);
}

/** Whether the page is that of the thumb. A typed value may lie between two steps, where no thumb can stand. */
function isShown(input, value) {
  const stepsAway = Math.abs(input.valueAsNumber - value) / input.step;
  held.hasMoved ||= input.value !== held.start || stepsAway > 0.501;
  return !held.hasMoved || (stepsAway < (held.isPressed ? 0.001 : 0.501) && !isRunning());
}

function follow() {
  const slider = sliders[held?.key];
  const input = slider && inputOf(held.key);
  const isTrue = input && isShown(input, slider.value);
  if (!input || (!held.isPressed && (isTrue || slider.name !== held.name))) {
    held = null;
    if (!input) stop();
    return clearStage();
  }
  if (slider.name !== held.name) reach(held.key);
  Object.assign(held, { name: slider.name, isUnsure: held.isUnsure && isRunning() });
  if (isTrue) return clearStage();
  const frame = held.isUnsure ? undefined : nearest(framesOf(slider.name), stepOf(input));
  const twins = Object.keys(sliders).filter((key) => key !== held.key && sliders[key].lever === slider.lever);
  stage(frame?.html ?? {}, frame?.step !== stepOf(input) && frame?.text, slider, boxOf(held.key), twins.map(boxOf));
}

function refresh() {
  readListing();
  follow();
  fly(app.querySelectorAll("[class*=st-key-chart_]"));
  for (const [key, slider] of Object.entries(sliders)) {
    const [box, own] = [boxOf(key), key === held?.key ? held : null];
    if (box) decorate(box, framesOf(slider.name), slider, words, own, Boolean(own) && isPlaying(inputOf(key)));
  }
  for (const added of app.querySelectorAll(".gt-play, .gt-track-marks")) {
    if (!keyAt(added)) added.remove();
  }
  changes.takeRecords();
}

function press(event) {
  const key = keyAt(event.target);
  if (event.target.closest?.(".gt-play, [data-testid=stSidebarCollapseButton]") && event.key !== "Escape") return;
  if (event.isTrusted) stop();
  if (key && event.target.closest("[role=group]")) hold(key, event.type === "pointerdown" || held?.isPressed);
  // Another control may be about to change the market.
  else if (!key && !held?.isPressed) held = null;
  if (!held) refresh();
}

// On a phone the pictures lie below Play. So a finger counts only when it is lifted, which one that scrolls never is.
const mayScroll = (event) => event.pointerType === "touch" && held && isPlaying(inputOf(held.key)) && !keyAt(event.target);

function release(event) {
  if (event.type === "pointerup" && mayScroll(event)) press(event);
  if (!held || (event.isTrusted && isPlaying(inputOf(held.key)))) return;
  held.isPressed = false;
  requestAnimationFrame(refresh);
}

function click(event) {
  const button = event.target.closest?.(".gt-play");
  const key = button && keyAt(button);
  if (!key || event.detail > 1) return;
  const wasPlaying = isPlaying(inputOf(key));
  stop();
  if (!wasPlaying && inputOf(key)) play(inputOf(key), () => framesOf(sliders[key]?.name), refresh);
  button.focus({ preventScroll: true });
  refresh();
}

const changes = new MutationObserver(refresh);
const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
style.href = new URL("follow.css", import.meta.url);
style.onload = () => {
  changes.observe(app, { subtree: true, childList: true, attributeFilter: ["aria-valuetext", "disabled", "data-test-script-state"] });
  for (const type of ["pointerover", "focusin"]) addEventListener(type, (event) => reach(keyAt(event.target)), true);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) => mayScroll(event) || press(event), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, true);
  // A phone's screen reader sets the value with no key and no pointer, and Streamlit would never send it.
  addEventListener("change", ({ target }) => target.matches(".stSlider input") && setTimeout(tap, 0, target), true);
  addEventListener("click", click, true);
  refresh();
};
document.head.append(style);
