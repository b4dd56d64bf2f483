// A lesson, one step at a time: predict, play, then see why. It follows explorable.js in one module.
// The address's fragment holds the step. The answers lie in the history entry, which a copied link leaves behind and
// which, unlike storage, a sandboxed frame has.
const lesson = document.querySelector(".gt-lessons");
const steps = [...lesson.querySelectorAll(".gt-step")];
const verdict = lesson.querySelector(":scope > [role=status]");
const answers = steps.map((_, k) => history.state?.answers?.[k] ?? {}); // each may have a `guess`, and be `told`
const stepNumber = () => Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), steps.length) - 1;

function showSteps() {
  steps.forEach((step, k) => {
    const { guess, told } = answers[k];
    step.toggleAttribute("data-current", k === stepNumber());
    step.toggleAttribute("data-guessed", Boolean(guess));
    if (told) step.dataset.told = guess === step.dataset.right ? "right" : "wrong";
    else delete step.dataset.told;
    step.querySelector(".gt-predict fieldset").disabled = Boolean(told);
    for (const option of step.querySelectorAll(".gt-predict input")) option.checked = option.value === guess;
  });
  history.replaceState({ answers }, "");
}

/** Set a step's control to a position, or else back to its start. */
async function setControl(step, position) {
  await started;
  const form = step.querySelector(".gt-explorable > form");
  if (position) form.elements.control0.value = position;
  else form.reset();
  form.dispatchEvent(new Event("input"));
}

function arrive() {
  lesson.querySelector("[data-current] .gt-explorable > form").dispatchEvent(new Event("input")); // which stops Play
  verdict.textContent = "";
  showSteps();
  steps[stepNumber()].querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Setting `location.hash` would be a navigation, which a sandboxed frame may not make to a file on disk. */
function go(k) {
  history.pushState(null, "", `${location.href.split("#")[0]}#${k + 1}`);
  arrive();
}

async function reveal(step, k) {
  answers[k].told = true;
  showSteps();
  await setControl(step, step.dataset.goal);
  const why = step.querySelector(".gt-why");
  verdict.textContent = why.innerText;
  step.querySelector(".gt-next, .gt-again").focus({ preventScroll: true });
  step.querySelector(".gt-end-of-step").scrollIntoView({ block: "nearest" });
}

function predictAgain(step, k) {
  answers[k] = {};
  verdict.textContent = "";
  showSteps();
  setControl(step);
  step.querySelector(".gt-predict input").focus();
}

steps.forEach((step, k) => {
  const onClick = (button, action) => step.querySelector(`button.gt-${button}`)?.addEventListener("click", action);
  onClick("reveal", () => reveal(step, k));
  onClick("again", () => predictAgain(step, k));
  onClick("next", () => go(k + 1));
  onClick("back", () => go(k - 1));
  step.querySelector(".gt-predict").addEventListener("submit", (event) => event.preventDefault());
  step.querySelector(".gt-predict").addEventListener("change", ({ target }) => {
    answers[k] = { guess: target.value };
    showSteps();
  });
  step.querySelector(".gt-why").open = true;
  step.querySelector(".gt-explorable [role=status]").lang = step.querySelector("[data-key=answer] [lang]")?.lang ?? "en";
  // The market's numbers follow the control from where they have stood since before the prediction.
  started.then(() => step.querySelector(".gt-sheet").replaceChildren(step.querySelector("[data-key=sheet]")));
  if (answers[k].told) setControl(step, step.dataset.goal);
});

// What a button brings under the pointer must not take the second half of a double click, nor a key that is held.
let hasJustChanged = false;
const isSecondHalf = (event) => event.detail > 1 && hasJustChanged;
addEventListener("mousedown", (event) => isSecondHalf(event) && event.preventDefault()); // which would move the focus
lesson.addEventListener("click", (event) => {
  if (isSecondHalf(event)) return event.preventDefault(), event.stopPropagation();
  hasJustChanged = Boolean(event.target.closest(".gt-end-of-step button"));
}, true);
lesson.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

addEventListener("popstate", arrive);
lesson.classList.add("gt-guided");
showSteps();
