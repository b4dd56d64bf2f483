// The player of an interactive page. It follows patch.js, flights.js and sweep.js in one module, and so imports nothing.
const AT_REST = 400; // milliseconds without a move, after which the sentence is announced

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function start(root) {
  const { lines, parts, frames, tips, texts } = await unpacked(root.dataset.packed);
  const [form, hosts, status] = [root.querySelector("form"), root.querySelectorAll(".gt-frame"), root.querySelector("[role=status]")];
  const controls = texts.map((_, k) => form.elements[`control${k}`]);
  const placeOf = (setting) => setting.reduce((place, position, k) => place * texts[k].length + position, 0);
  const setting = () => controls.map((control) => +control.value);
  /** What happens just below each position of a slider, with the other controls where they are. */
  const eventsOf = (k, now = setting()) => texts[k].map((_, position) => tips[k][placeOf(now.with(k, position))]);
  let playing = null;
  let resting = 0;

  function mark(box, k) {
    const input = controls[k];
    box.querySelector("b").textContent = input.ariaValueText = texts[k][input.value];
    const ticks = eventsOf(k).flatMap((event, above) => {
      if (!event) return [];
      const words = { low: texts[k][above - 1], high: texts[k][above], event };
      const tick = Object.assign(document.createElement("i"), { title: root.dataset.tip.replace(/{(low|high|event)}/g, (_, name) => words[name]) });
      tick.style.left = `${(100 * (above - 0.5)) / input.max}%`;
      return [tick];
    });
    box.querySelector(".gt-ticks").replaceChildren(...ticks);
    input.setAttribute("aria-description", ticks.slice(0, 5).map((tick) => tick.title).join(" "));
  }

  function draw() {
    frames[placeOf(setting())].forEach((version, k) => fill(hosts[k], parts[k][version].map((line) => lines[line]).join("\n")));
    controls.forEach((control, k) => control.type === "range" && mark(control.closest(".gt-slider"), k));
    fly(hosts);
  }

  function announce() {
    clearTimeout(resting);
    if (!playing) resting = setTimeout(() => (status.textContent = hosts[0].textContent), AT_REST);
  }

  function stop() {
    if (!playing) return;
    clearTimeout(playing.timer);
    playing.button.textContent = playing.button.dataset.play;
    playing = null;
    announce();
  }

  /** From the present position to the top, or from the bottom when it is near the top. */
  function play(button) {
    const input = button.parentElement.querySelector("input");
    const events = eventsOf(controls.indexOf(input));
    let position = sweepStart(+input.value, +input.max);
    const advance = () => {
      if (position === +input.max) return stop();
      input.value = ++position;
      draw();
      playing.timer = setTimeout(advance, sweepWait(1 / input.max, events[position], events.filter(Boolean).length));
    };
    clearTimeout(resting);
    button.textContent = button.dataset.stop;
    playing = { button };
    advance();
  }

  form.addEventListener("input", () => {
    stop();
    draw();
    announce();
  });
  form.addEventListener("click", ({ target, detail }) => {
    if (!target.closest("button") || detail > 1) return;
    const [button, was] = [target.closest("button"), playing?.button];
    stop();
    if (button !== was) play(button);
  });
  form.addEventListener("pointerdown", ({ target }) => target.matches("input") && stop());
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  for (const control of form.elements) control.disabled = false;
  root.querySelector(".gt-no-scripts").remove();
  draw();
}

const started = Promise.all([...document.querySelectorAll(".gt-explorable")].map(start));

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("footer details:not([open])")];
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => openedForPrint.forEach((fold) => (fold.open = false)));
