// Streamlit's slider has no call that moves it. Play sends it a pointer's events, so the server hears only of the release.
const SWEEP = 10_000; // milliseconds from end to end
const PAUSE = 1200; // at a tipping point
const PAUSES = 6; // more tipping points than this share their time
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

/** From the present value to the top, or from the bottom when it is near the top. `framesNow` gives its frames. */
export function play(input, framesNow, onChange) {
  const steps = Math.round((input.max - input.min) / input.step);
  let step = Math.round((input.valueAsNumber - input.min) / input.step);
  if (step > 0.9 * steps) step = -1;
  const advance = () => {
    const { state, tips } = framesNow() ?? {};
    let wait = SWEEP / steps;
    if (state === "ready" && step < steps) {
      setValue.call(input, +input.min + ++step * input.step);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      if (tips.some(([at]) => at === step)) wait += PAUSE * Math.min(1, PAUSES / tips.length);
    } else if (state !== "waiting") return stop();
    playing.timer = setTimeout(advance, wait);
  };
  playing = { input, onChange, timer: setTimeout(advance) };
  input.dispatchEvent(new PointerEvent("pointerdown", HAND));
}
