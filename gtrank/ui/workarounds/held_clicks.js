// A click waits for what was typed before it. Streamlit sends a box's text only when the box is left, and until the page
// has been redrawn a button would act on the old value, or ask for a file that the server has dropped.
// If the text is refused, the click is dropped, so that the message stays in view.
function holdClicksAfterTyping() {
  const BOXES = ":is(.stTextInput, .stTextArea, .stNumberInput):not(.stForm *) :is(input, textarea)";
  const DOWNLOADS = ".stDownloadButton button";
  const CONTROLS = `${DOWNLOADS}, :is(.stButton, .stPopover, .stButtonGroup) button, .stExpander summary, a[href]:not([download])`;
  const GRID_DELAY = 300; // milliseconds, by which the grid has sent a finished cell; it waits 150
  const TIMEOUT = 10_000; // milliseconds of an idle page, after which no answer will come
  const app = document.querySelector("[data-testid=stApp]");
  let unsentBox = null;
  let hasUsedGrid = false;
  let typing = null; // until the server has answered: a promise of whether it refused what was typed
  let typingAtPress = null;
  let replayed = null;

  const isRunning = () => app.dataset.testScriptState !== "notRunning";
  const gridFault = () => app.querySelector(".st-key-grid_fault :is([data-testid$=ContentError], [data-testid$=ContentWarning])")?.textContent;
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

  async function until(condition) {
    while (!condition()) await pause(20);
  }

  async function roundTrip() {
    const number = Date.now();
    let idleSince = number;
    window.gtrankRoundTrip?.send(number);
    await until(() => {
      if (isRunning()) idleSince = Date.now();
      return window.gtrankRoundTrip?.returned >= number || Date.now() > idleSince + TIMEOUT;
    });
  }

  function track(answer) {
    typing = answer;
    answer.then(() => typing === answer && (typing = null));
  }

  // Begun in the event that makes Streamlit send the text, the round trip travels in the same request.
  function leaveBox({ target }) {
    if (target !== unsentBox) return;
    unsentBox = null;
    track(roundTrip().then(() => target.ariaInvalid === "true" || window.gtrankRoundTrip?.isRefused));
  }

  async function leaveGrid() {
    hasUsedGrid = false;
    const seen = gridFault();
    await pause(GRID_DELAY);
    await roundTrip();
    await until(() => !isRunning());
    return gridFault() && gridFault() !== seen;
  }

  function sendTyping() {
    unsentBox?.blur(); // a finger or a screen reader may leave the focus in the box
    if (hasUsedGrid) track(leaveGrid());
    return typing;
  }

  async function replay(click, control, answer) {
    const key = control.closest("[class*=st-key-]")?.className.match(/st-key-\S+/)[0];
    const twins = () => [...app.querySelectorAll(`.${key}:not([data-retained=true]) ${control.localName}`)];
    const current = () => (control.isConnected ? control : twins().find((twin) => twin.textContent === control.textContent));
    control.style.cursor = "progress";
    const isRefused = await answer;
    await until(() => !isRunning() || current()?.matches(":not([data-stale=true] *)"));
    control.style.cursor = "";
    if (!isRefused) current()?.dispatchEvent((replayed = new MouseEvent("click", click)));
  }

  function press(event) {
    const control = event.target.closest?.(CONTROLS);
    typingAtPress = control && sendTyping();
    // The answer may move the control from under the pointer before it is lifted.
    if (typingAtPress) control.setPointerCapture(event.pointerId);
  }

  function click(event) {
    const control = event !== replayed && event.target.closest?.(CONTROLS);
    if (!control) return;
    const answer = sendTyping() ?? (event.detail ? typingAtPress : null);
    const isDownload = control.matches(DOWNLOADS);
    const isDouble = isDownload && event.detail > 1;
    if (!answer && !isDouble && !(isDownload && isRunning())) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!isDouble) replay(event, control, answer);
  }

  const submits = ({ key, target, ctrlKey, metaKey }) => key === "Enter" && (target.matches("input") || ctrlKey || metaKey);
  const listeners = {
    input: ({ target }) => target.matches(BOXES) && (unsentBox = target),
    keydown: (event) => submits(event) && leaveBox(event),
    focusout: leaveBox,
    focusin: ({ target }) => (hasUsedGrid ||= target.matches?.(".gdg-input:not([readonly])")),
    pointerdown: press,
    click,
  };
  for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, true);
}
