// Mends the tab's history, double clicks and reconnections, and starts the scripts that tab.py joins to this one.
const PAUSE = 800; // milliseconds within which a second click is part of a double click

function keepOneEntryAPage() {
  // Streamlit adds an entry for each change of the query, so Back would replay every slider move.
  const push = history.pushState.bind(history);
  let emptied = null;
  // A page may name a place within it, such as a lesson's step, and each place has an entry of its own.
  history.pushState = (state, title, url) => {
    const [from, to] = [new URL(location.href), new URL(url, location.href)];
    const [left, reached] = [from, to].map((address) => address.searchParams.get("at"));
    if (from.pathname === to.pathname && from.search && !to.search) emptied = from.href;
    if (from.pathname === to.pathname && (!left || !reached || left === reached)) {
      history.replaceState(state, title, url);
    } else {
      // st.switch_page empties the query, and may write the next page's, before it leaves. Back needs the old one.
      const isSwitch = emptied && new URL(emptied).pathname === from.pathname && from.search === to.search;
      if (isSwitch) history.replaceState({}, "", emptied);
      emptied = null;
      push(state, title, url);
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    }
  };
  // It may have added one before this script ran. Only the entry under that one has no state: step over it.
  history.replaceState({}, "");
  addEventListener("popstate", (event) => event.state === null && !location.hash && history.back());
}

function watchClicks(tab) {
  // Streamlit would act on both halves of a double click.
  let last = { time: -Infinity };
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const isOnce = (event) => event.target.closest?.('[class*="st-key-once_"] button');
  // By the second click, another control may have moved under the pointer.
  const isSoon = (event) =>
    event.timeStamp - last.time < PAUSE &&
    (isOnce(event) || Math.hypot(event.clientX - last.x, event.clientY - last.y) < 12);
  // The visitor's system may allow a double click more time than that.
  const repeats = (event) => isSoon(event) || (event.detail === 2 && isOnce(event));
  for (const type of ["pointerdown", "mousedown"]) {
    addEventListener(type, (event) => repeats(event) && swallow(event), true);
  }
  addEventListener("click", (event) => {
    const step = event.target.closest?.(".st-key-history :is(.st-key-undo, .st-key-redo) button");
    if (repeats(event)) {
      swallow(event);
    } else if (step) {
      // Streamlit drops a click that a newer one overtakes, so send the whole tally each time.
      swallow(event);
      tab.steps += step.closest(".st-key-undo") ? "<" : ">";
      tab.send("steps", { visit: tab.visit, tally: tab.steps });
    } else if (isOnce(event)) {
      // Every press of a key is a click at 0, 0, whatever has the focus.
      last = { time: event.timeStamp, x: event.detail ? event.clientX : NaN, y: event.clientY };
    }
  }, true);
}

function resumeOnReconnection(tab) {
  // Otherwise the visitor's next action would be spent on starting the new session, and lost.
  const app = document.querySelector("[data-testid=stApp]");
  const watch = (name, value, action) =>
    new MutationObserver(() => app.getAttribute(name) === value && action()).observe(app, { attributeFilter: [name] });
  const finish = () => app.dataset.testScriptState === "running" || app.removeAttribute("data-resuming");
  watch("data-test-script-state", "notRunning", finish);
  watch("data-test-connection-state", "CONNECTED", () => {
    app.setAttribute("data-resuming", "");
    tab.send("resumed", Date.now());
    setTimeout(finish, 2000); // a quick run may end before it has been drawn as running
  });
}

export default function ({ data, setStateValue }) {
  if (!window.gtrankTab) {
    window.gtrankTab = {};
    keepOneEntryAPage();
    holdClicksAfterTyping(); // first, or the held click would make its own replay count as a double click
    watchClicks(window.gtrankTab);
    resumeOnReconnection(window.gtrankTab);
    keepTranslationsCurrent();
    nameControlsPlainly();
    announceResults();
    import(new URL("dragging/follow.js", location.href));
  }
  const tab = window.gtrankTab;
  tab.send = setStateValue;
  if (tab.visit !== data.visit) Object.assign(tab, { visit: data.visit, steps: "" });
}
