// When a publisher changes topic in a picture, its block and its name fly there, whether a frame or the page moved it.
const TIMING = { duration: 600, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const seen = new WeakMap(); // by chart

function pagesOf(picture) {
  const origin = picture.getBoundingClientRect();
  const pages = new Map();
  for (const element of picture.querySelectorAll("[data-who]")) {
    const { who, topic } = element.dataset;
    const { left, bottom, width } = element.getBoundingClientRect();
    if (width) pages.set(`${who} ${topic}`, { element, who, x: left - origin.left, y: bottom - origin.top });
  }
  return pages;
}

function follow(chart, picture) {
  const before = seen.get(chart);
  const html = picture.closest(".gt-frame")?.html;
  if (before?.picture === picture && before.html === html) return;
  before?.flights.forEach((flight) => flight.animation.cancel()); // each goes on with whichever element is its own now
  const topics = [...picture.querySelectorAll("div.gt-topic > b")].map((name) => name.textContent).join("\n");
  const now = { picture, html, topics, pages: pagesOf(picture), flights: new Map() };
  seen.set(chart, now);
  if (before?.topics !== topics || calm.matches) return;
  const left = [...before.pages].filter(([id]) => !now.pages.has(id)).map(([, page]) => page);
  for (const [id, page] of now.pages) {
    let flight = before.flights.get(id);
    if (!before.pages.has(id)) {
      const from = left.find((old) => old.who === page.who);
      const start = from ? { translate: `${from.x - page.x}px ${from.y - page.y}px` } : { opacity: 0 };
      flight = { start, since: performance.now() };
    }
    const elapsed = performance.now() - flight?.since;
    if (!(elapsed < TIMING.duration)) continue;
    now.flights.set(id, flight);
    flight.animation = page.element.animate([{ ...flight.start, offset: 0 }], TIMING);
    flight.animation.currentTime = elapsed;
  }
}

export function fly(charts) {
  for (const chart of charts) {
    const picture = chart.querySelector(".gt-frame .gt.gt-market") ?? chart.querySelector(".gt.gt-market");
    if (picture) follow(chart, picture);
  }
}
