// Streamlit's slider has no call that moves it. Play sends it a pointer's events, so the server hears only of the release.
import { isGrowing } from "./frames.js";
import { sweepStart, sweepWait } from "./sweep.js";

const LOOK_AGAIN = 50; // milliseconds, while the next frame is being made
const HAND = { bubbles: true, pointerId: 2 ** 30, pointerType: "pen", button: 0 };
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
let playing = null;

export const isPlaying = (input) => Boolean(input) && playing?.input === input;

function letGo() {
  const focused = document.activeElement;
  document.dispatchEvent(new PointerEvent("pointerup", HAND));
  focused.focus({ preventScroll: true });
}

/** Have Streamlit send a slider's present value. */
export function tap(input) {
  input.dispatchEvent(new PointerEvent("pointerdown", HAND));
  letGo();
}

export function stop() {
  if (!playing) return;
  const { timer, onChange } = playing;
  clearTimeout(timer);
  playing = null;
  letGo();
  onChange();
}

/** Through the steps that have frames, waiting for any that may yet come. `framesNow` gives them. */
export function play(input, framesNow, onChange) {
  const steps = Math.round((input.max - input.min) / input.step);
  let step = sweepStart(Math.round((input.valueAsNumber - input.min) / input.step), steps);
  const advance = () => {
    const set = framesNow();
    const next = set?.frames.find((frame) => frame?.step > step)?.step;
    let wait = LOOK_AGAIN;
    if (next === step + 1 || (next && set.state === "ready")) {
      setValue.call(input, +input.min + next * input.step);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      wait = sweepWait((next - step) / steps, set.tips.some(([, high]) => high === next), set.tips.length);
      step = next;
    } else if (step >= steps || !isGrowing(set)) return stop();
    playing.timer = setTimeout(advance, wait);
  };
  playing = { input, onChange, timer: setTimeout(advance) };
  input.dispatchEvent(new PointerEvent("pointerdown", HAND));
}
