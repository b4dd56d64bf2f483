// The student's seat and her moves: kept on the phone, and sent until the server has them.
const [, base, inPath] = location.pathname.match(/^(.*)\/play(?:\/([^/]*))?\/?$/);
const code = (inPath ?? "").toUpperCase();
const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The seat holds `ticket`, `secret`, an unsent `move`, a `draft`, and a topic `picked` without a way yet.
// Storage may be switched off.
const SLOT = `gtrank seat ${code}`;
let seat = {};
function recall() {
  try {
    seat = JSON.parse(localStorage.getItem(SLOT)) ?? seat;
  } catch {}
}
function keep(changes) {
  Object.assign(seat, changes);
  try {
    localStorage.setItem(SLOT, JSON.stringify(seat));
  } catch {}
}

let view = null; // the server's last answer
let drawn = ""; // what the screen was drawn from
let screen = ""; // the round and state that it shows
let deadline = null;
let arrived = null; // the last move that was acknowledged, and when
let fault = ""; // why the last move or name was refused
let missed = null; // the round that closed before her move arrived
let poll = null;
let isSending = false;

// Gives {status, data}. Status 0 means no answer, or one from something on the way, such as a Wi-Fi sign-in page.
async function ask(method, path, body, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), method === "GET" ? 15000 : 8000);
  const headers = { "Content-Type": "application/json" };
  if (seat.secret) headers.Authorization = `Bearer ${seat.secret}`;
  try {
    const request = { method, headers, body: body && JSON.stringify(body), signal: control.signal };
    const response = await fetch(`${base}/api/rooms/${code}${path}`, request);
    const data = await response.json();
    return response.ok || data.error ? { status: response.status, data } : { status: 0, data: {} };
  } catch {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}
const isPassing = (status) => status === 0 || status >= 500;
const refresh = () => poll?.abort("refresh");

function say(id, text, kind = "") {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).className = kind;
}

// A new screen takes the focus, so that a screen reader reads it. The same one keeps its focus, folds and typing.
function show(name, content) {
  const main = byId("main");
  const controls = () => [...main.querySelectorAll("h1, input, textarea, button, summary")];
  const folds = [...main.querySelectorAll("details")].map((details) => details.open);
  const active = document.activeElement;
  const place = controls().indexOf(active);
  const typedName = byId("name")?.value;
  main.replaceChildren(...parts(content));
  if (typedName && byId("name")) byId("name").value = typedName;
  if (name === screen) {
    main.querySelectorAll("details").forEach((details, index) => (details.open = folds[index] ?? details.open));
    const again = (active.id && byId(active.id)) || controls()[place];
    again?.focus({ preventScroll: true });
    if (again?.id === "text") again.setSelectionRange(active.selectionStart, active.selectionEnd);
  } else {
    scrollTo(0, 0);
    main.querySelector("h1").focus({ preventScroll: true });
    document.title = `${main.querySelector("h1").textContent} · gtrank`;
  }
  screen = name;
}

const draft = () => (seat.draft?.contest === view.contest.number ? seat.draft.text : null);
const isSameText = (...texts) => new Set(texts.map((text) => text?.trim().split(/\s+/).join(" "))).size === 1;
const isOnServer = (text) => isSameText(text, view.round.move ?? view.contest.text);

// A draft that its round has left behind stays in view until she sends, edits or discards it.
function unsent() {
  if (!seat.draft || (view?.round?.open && view.round.number === seat.draft.round)) return null;
  const discard = () => (keep({ draft: null }), view ? ((drawn = ""), draw()) : byId("unsent").remove());
  if (!view?.contest || draft() === null) return unsentNote(seat.draft.text, "Copy them if you want to keep them.", discard);
  if (view.round.open && view.contest.group) return unsentNote(null, "They are still in your editor.", discard);
  return unsentNote(seat.draft.text, "They will be in your editor when the next round opens.", discard);
}

function draw() {
  const { round, you } = view;
  // The server may have a text whose answer was lost.
  if (view.contest && !seat.move && draft() !== null && isOnServer(draft())) keep({ draft: null });
  const basis = JSON.stringify({ ...view, revision: 0, locked: !you && view.locked, round: you && round && [round.number, round.open] });
  byId("who").replaceChildren(...parts([you && [typed(you.name), " · "], `${view.rehearsal ? "Rehearsal" : "Room"} ${view.code}`]));
  if (basis !== drawn) {
    drawn = basis;
    const name = you ? `${round?.number} ${round?.open}` : `join ${view.locked}`;
    if (name !== screen && !seat.move && !(missed && round?.number <= missed + 1)) fault = "";
    const isNaming = you && view.typed_names;
    const content = !you ? joinScreen(view, join)
      : view.vote ? voteScreen(view, send)
      : view.contest ? contestScreen(view, send, edit, draft())
      : topicsScreen(view, send, pick);
    const notes = [view.rehearsal && rehearsalNote(), you && unsent(), isNaming && !you.named && askName(rename)];
    show(name, [content[0], notes, content.slice(1), isNaming && you.named && correctName(you.name, rename)]);
  }
  report();
}

const named = (name) => `\u2068${name}\u2069`;

function check(group, value) {
  for (const radio of document.querySelectorAll(`[name=${group}]`)) radio.checked = Number(radio.value) === value;
}

function halfMade(round) {
  const topic = named(view.topics.menu[seat.picked.topic].name);
  const earlier = round.move !== null && named(view.topics.choices[round.move].name);
  if (!round.open) return `You chose no way for ${topic}, so it was not sent.${earlier ? ` ${earlier} counted.` : ""}`;
  return `Not sent yet: now choose a way for ${topic}.${earlier ? ` Until then, ${earlier} counts.` : ""}`;
}

// The ticked choice and the line at the bottom always say what the server has, or that it has yet to answer.
function report() {
  const round = view?.you && view.round;
  const waiting = seat.move && seat.move.round === round?.number ? seat.move.body : null;
  const ticked = waiting ? waiting.choice : round?.move;
  const sentTopic = view?.topics?.menu?.findIndex(({ ways }) => ways.some((way) => way.choice === ticked));
  const isHalfMade = round && seat.picked?.round === round.number && seat.picked.topic !== sentTopic;
  check("topic", isHalfMade ? seat.picked.topic : sentTopic);
  check("choice", isHalfMade ? null : ticked);
  if (fault) return say("status", fault, "warn");
  if (seat.move) return say("status", "Sending… It has not arrived yet.", "warn");
  if (!round) return say("status", "");
  if (isHalfMade) return say("status", halfMade(round), "warn");
  if (!round.open) return say("status", "Wait here for what comes next.");
  if (view.contest) {
    if (!view.contest.group) return say("status", "Wait here for what comes next.");
    if (draft() !== null && !isOnServer(draft())) return say("status", "You have changes that are not sent.", "warn");
    if (round.move === null) return say("status", "Unless you send a text, yours stays as it is.");
    return say("status", "✓ Your text has arrived. You can still change it.", "good");
  }
  if (round.move === null) return say("status", "You have not chosen yet.");
  const chosen = view.vote ? view.vote.options[round.move] : view.topics.choices[round.move].name;
  say("status", `✓ Your choice has arrived: ${named(chosen)}. You can still change it.`, "good");
}

function tick() {
  if (deadline === null) return say("clock", "");
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  const closing = new Date(deadline).toLocaleString([], { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  say("clock", left >= 3600 ? `Until ${closing}` : `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")} left`);
}

function edit(text) {
  keep({ draft: !seat.move && isOnServer(text) ? null : { contest: view.contest.number, round: view.round.number, text } });
  fault = "";
  report();
}

function pick(topic) {
  keep({ picked: { round: view.round.number, topic } });
  fault = "";
  report();
  document.querySelector("div:has(> .option > [name=topic]:checked)").scrollIntoView({ block: "nearest" });
}

function send(body) {
  keep({ move: { round: view.round.number, body }, picked: null });
  fault = "";
  report();
  flush();
}

// One request at a time, so that an earlier choice cannot overtake a later one.
async function flush() {
  if (isSending) return;
  isSending = true;
  while (seat.move) {
    const move = seat.move;
    const { status, data } = await ask("PUT", `/rounds/${move.round}/move`, move.body);
    if (isPassing(status)) {
      fault = data.error ? `Your move has not arrived; this page keeps trying. ${data.error}` : "";
      report();
      await pause(1000 + 1000 * Math.random());
      continue;
    }
    if (seat.move === move) keep({ move: null });
    missed = status === 409 ? move.round : null;
    fault = status === 200 ? "" : missed ? "The round closed before your last move was confirmed." : data.error;
    if (status === 200) {
      arrived = { round: move.round, move: data.move, time: performance.now() };
      if (view?.round?.number === move.round) view.round.move = data.move;
      if (seat.draft?.text === data.move) keep({ draft: null });
      if (!seat.draft) byId("unsent")?.remove();
    }
    report();
  }
  isSending = false;
}

async function join(name) {
  recall(); // another tab may have joined
  const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  keep({ ticket: seat.ticket ?? random().join("") });
  say("status", "Joining…");
  const { status, data } = await ask("POST", "/players", { name, ticket: seat.ticket });
  if (status === 200) keep({ secret: data.player });
  settle(status, data);
}

async function rename(name) {
  const { status, data } = await ask("PUT", "/name", { name });
  if (status === 200) byId("name")?.closest("details")?.removeAttribute("open");
  settle(status, data);
}

function settle(status, data) {
  fault = status === 200 ? "" : (data.error ?? "The server did not answer. Try again.");
  status === 200 ? refresh() : report();
}

function stop(heading, sentence, ...more) {
  if (screen === heading) return;
  [view, deadline, drawn] = [null, null, ""];
  keep({ move: null });
  byId("who").replaceChildren();
  say("status", "");
  show(heading, [title(heading), line(sentence), unsent(), more]);
}

const go = (letters) => location.assign(`${base}/play/${encodeURIComponent(letters.replace(/[\s.-]/g, "").toUpperCase())}`);

async function follow() {
  for (let after = ""; ; ) {
    const asked = performance.now();
    poll = new AbortController();
    const { status, data } = await ask("GET", after, undefined, poll);
    after = "";
    if (poll.signal.reason === "refresh") continue;
    say("link", [200, 403, 404].includes(status) ? "" : (data.error ?? "No connection. Trying again…"));
    if (status === 404) return stop("No such room", data.error, codeScreen(go).slice(1));
    if (status === 403) stop("You are not in this room", data.error, line("If the lecturer lets you back in, this page returns by itself."));
    if (status !== 200) {
      await pause((status === 403 ? 2000 : 1000) + 1000 * Math.random());
      continue;
    }
    view = data;
    // This answer may have left the server before the last move reached it.
    if (arrived?.time > asked && view.round?.number === arrived.round) view.round.move = arrived.move;
    const left = view.you ? view.round?.seconds_left : null;
    deadline = typeof left === "number" ? Date.now() + 1000 * left : null;
    after = `?after=${view.revision}`;
    draw();
    tick();
  }
}

if (code) {
  recall();
  follow();
  flush();
  setInterval(tick, 500);
  addEventListener("online", refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
} else {
  show("code", codeScreen(go));
}
