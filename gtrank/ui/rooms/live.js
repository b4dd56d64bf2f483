// The parts of the lecturer's page that follow the class: the counts with the timer, and the names. They ask the
// room's own route, and have the page redrawn only when the room's revision has changed.
const MOST_NAMES = 40;
const PAUSES = { counts: 1000, roster: 2000 };

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function timeLeft(seconds) {
  const whole = Math.ceil(seconds);
  if (whole < 7200) return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
  return whole < 2 * 86400 ? `${Math.round(whole / 3600)} hours` : `${Math.round(whole / 86400)} days`;
}

// By this computer's clock and time zone.
function closing(seconds) {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  return element("p", "", `Closes ${new Date(Date.now() + 1000 * seconds).toLocaleString([], style)}`);
}

function counts({ players, round, locked }) {
  const moved = players.filter((player) => player.moved).length;
  const parts = [`${players.length} player${players.length === 1 ? "" : "s"} joined`];
  if (round?.open) parts[0] = `${moved} of ${players.length} ${round.activity === "vote" ? "voted" : "moved"}`;
  if (typeof round?.seconds_left === "number") parts.push(`${timeLeft(round.seconds_left)} left`);
  if (locked) parts.push("locked");
  const bar = element("i", "");
  bar.style.width = `${round?.open ? (100 * moved) / Math.max(players.length, 1) : 0}%`;
  return [element("b", "", parts.join(" · ")), element("span", "", bar), ...(round?.seconds_left > 600 ? [closing(round.seconds_left)] : [])];
}

// The newest first, and in an open round those who have yet to move.
function roster({ players, round }) {
  const hasMoved = (player) => Boolean(round?.open && player.moved);
  const ordered = [...players].sort((a, b) => hasMoved(a) - hasMoved(b) || b.number - a.number);
  const chip = (player) => element("span", hasMoved(player) ? "gt-moved" : "", hasMoved(player) ? "✓ " : "", element("bdi", "", player.name));
  const more = ordered.length - MOST_NAMES;
  return [...ordered.slice(0, MOST_NAMES).map(chip), ...(more > 0 ? [element("span", "", `and ${more} more`)] : [])];
}

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(`.gt-${data.part}`) ?? parentElement.appendChild(element("div", `gt-${data.part}`));
  const watcher = (box.watcher = {});
  const isIdle = () => document.querySelector("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]");

  async function look() {
    const request = { headers: { Authorization: `Bearer ${data.secret}` }, signal: AbortSignal.timeout(10000) };
    const response = await fetch(`api/rooms/${data.code}/players`, request);
    const room = await response.json();
    if (box.watcher !== watcher) return;
    box.replaceChildren(...(response.ok ? { counts, roster }[data.part](room) : data.part === "counts" ? [room.error] : []));
    const isStale = response.ok ? room.revision > data.revision : [403, 404].includes(response.status);
    if (isStale && data.part === "counts" && isIdle()) setTriggerValue("stale", Date.now());
  }

  (async () => {
    while (box.watcher === watcher) {
      await look().catch(() => data.part === "counts" && box.replaceChildren("No connection. Trying again…"));
      await new Promise((resolve) => setTimeout(resolve, PAUSES[data.part]));
    }
  })();
  return () => box.watcher === watcher && (box.watcher = null);
}
