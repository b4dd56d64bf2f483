// Streamlit replaces the elements that hold a result, so none of them can be a live region. This one outlasts them.
// It reads the page and never a frame, so a drag or Play is told once, when the page has caught up with it.
function announceResults() {
  const AT_REST = 400; // milliseconds without an action or a change
  const KEPT = 10_000; // after which it is emptied, or someone who reads on to the page's end would meet it again
  const RESULTS = [".st-key-story .gt-sentence", ".st-key-why", ".st-key-answer .gt-sentence"];
  const app = document.querySelector("[data-testid=stApp]");
  const region = Object.assign(document.createElement("div"), { className: "gt-unseen gt-announcements", ariaLive: "polite" });
  let known = []; // empty until the visitor acts on a result, so that loading says nothing
  let resting = 0;
  let emptying = 0;

  const results = () => RESULTS.flatMap((result) => app.querySelector(`${result}:not(.gt-frame *, [data-retained=true] *)`) ?? []);
  const textOf = (result) => result.textContent.replaceAll("\u2060", "").trim();
  const languageOf = (result) => (result.querySelector(":scope > [lang]") ?? result.closest("[lang]")).lang; // a lesson's own sentence has one
  const spoken = (result) => Object.assign(document.createElement("p"), { textContent: textOf(result), lang: languageOf(result) });

  function announce() {
    if (!known.length || app.dataset.testScriptState !== "notRunning" || app.querySelector("[data-dragging-on], [data-playing]")) return;
    const news = results().filter((result) => !known.includes(textOf(result)));
    known = results().map(textOf);
    if (!news.length) return;
    region.replaceChildren(...news.map(spoken));
    clearTimeout(emptying);
    emptying = setTimeout(() => region.replaceChildren(), KEPT);
  }

  function wait() {
    app.querySelector(".st-key-why [role=status]")?.setAttribute("aria-live", "off"); // or some screen readers say it twice
    clearTimeout(resting);
    resting = setTimeout(announce, AT_REST);
  }

  function act() {
    if (!known.length) known = results().map(textOf);
    wait();
  }

  document.body.append(region);
  for (const type of ["pointerdown", "keydown", "click", "input", "drop"]) addEventListener(type, act, true);
  new MutationObserver(wait).observe(app, { subtree: true, childList: true, attributeFilter: ["data-test-script-state", "data-dragging-on", "data-playing"] });
}
