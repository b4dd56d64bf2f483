// The screens of the student's page. Text only ever enters the document as text nodes.
function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...parts(children));
  return node;
}
const parts = (children) => children.flat(Infinity).filter(Boolean);
const typed = (text) => h("bdi", {}, text);
const title = (...children) => h("h1", { tabindex: -1 }, children);
const line = (...children) => h("p", {}, children);
const list = (lines) => h("ul", {}, lines.map((text) => h("li", {}, text)));
const news = (...children) => h("p", { class: "news" }, children);
const fold = (label, open, ...children) => h("details", { open }, h("summary", {}, label), children);
const MANY = 15; // choices beyond which a list gets a search box, and a result shows only the best

function table(label, header, rows, yourRow) {
  const row = ([name, ...cells], index) =>
    h("tr", { class: index === yourRow && "yours" }, h("th", { scope: "row" }, name), cells.map((c) => h("td", {}, `${c}`)));
  const head = h("thead", {}, h("tr", {}, header.map((name) => h("th", { scope: "col" }, name))));
  const whole = h("table", {}, head, h("tbody", {}, rows.map(row)));
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, whole);
}

function form(label, field, button, submit, ...more) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(field?.value);
  };
  return h("form", { onsubmit }, field && h("label", { for: field.id }, label), field, more, h("button", {}, button));
}

function codeScreen(go) {
  const field = h("input", { id: "code", required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  return [title("Join a room"), form("The six letters on the screen", field, "Go", go)];
}

const nameField = (value = "") => h("input", { id: "name", value, maxlength: 40, required: true, autocomplete: "name", dir: "auto" });
const askName = (rename) => form("The lecturer asks for your name", nameField(), "Save my name", rename);
const correctName = (name, rename) => fold("Correct your name", false, form("Your name", nameField(name), "Save my name", rename));
const rehearsalNote = () => news(h("b", {}, "This is a rehearsal, "), "with robot students. If you are here for a class, ask for its code.");

function unsentNote(text, outlook, discard) {
  const button = h("button", { type: "button", onclick: discard }, "Discard these changes");
  return h("div", { class: "news", id: "unsent" },
    line(h("b", {}, "Your last changes were not sent, so they were not ranked. "), outlook), text && h("p", { dir: "auto" }, text), button);
}

function joinScreen(view, join) {
  if (view.locked) return [title(`Room ${view.code} is locked`), line("You can join here once the lecturer unlocks it.")];
  const note = view.typed_names ? "The class sees your name, and the lecturer keeps it with your moves." : "You will get a nickname. No account is needed.";
  return [title(`Join room ${view.code}`), form("Your name", view.typed_names && nameField(), "Join", join, line(note))];
}

function option(group, value, { name, note }, onchange) {
  return h("label", { class: "option" },
    h("input", { type: "radio", name: group, value, onchange }),
    h("span", {}, typed(name), note && h("small", {}, note)));
}

function searchable(question, choices, rows, attributes = {}) {
  const oninput = ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    rows.forEach((row, index) => (row.hidden = !choices[index].name.toLowerCase().includes(wanted)));
  };
  const search = choices.length > MANY && h("input", { type: "search", "aria-label": "Find a choice", placeholder: "Find a choice", oninput });
  return h("fieldset", attributes, h("legend", {}, question), search, rows);
}

const options = (question, choices, choose) =>
  searchable(question, choices, choices.map((choice, index) => option("choice", index, choice, () => choose(index))));

// The first tap opens a topic's ways beneath it, and the second chooses one. Staying out has no ways to open.
function twoTaps(question, menu, pick, choose) {
  const rows = menu.map((entry, index) => {
    const { ways } = entry;
    if (ways.length === 1) return option("topic", index, entry, () => choose(ways[0].choice));
    const labels = ways.map((way) => option("choice", way.choice, way, () => choose(way.choice)));
    return h("div", {}, option("topic", index, entry, () => pick(index)), searchable("In which way?", ways, labels, { class: "ways" }));
  });
  // The first tap moves the list, so the second half of a double tap would land on something else.
  let first = null;
  const onclick = (event) => {
    if (event.target.matches("input") && !event.detail) return; // the keyboard
    const isDouble = first && event.timeStamp - first.timeStamp < 500 && Math.hypot(event.x - first.x, event.y - first.y) < 30;
    const label = event.target.closest("label");
    if (!isDouble) first = label?.control.name === "topic" ? { timeStamp: event.timeStamp, x: event.x, y: event.y, label } : null;
    else if (label !== first.label) event.preventDefault();
  };
  return searchable(question, menu, rows, { onclick });
}

function payoffs({ turn, offers, choice, summary, exact }) {
  let shown = offers.map((offer, index) => ({ ...offer, index }));
  // Enough decimals to tell a weak role's best choice from its worst.
  const spread = Math.max(...offers.map((offer) => offer.payoff)) - Math.min(...offers.map((offer) => offer.payoff));
  const decimals = spread > 1e-9 ? Math.max(1, -1 - Math.floor(Math.log10(spread))) : 1;
  const rows = (some) => {
    const cells = some.map(({ name, payoff, points, index }) =>
      [[typed(name), index === choice && " (yours)"], (100 * payoff).toFixed(decimals).replace(/^-(0\.0+)$/, "$1").replace("-", "−"), points]);
    const header = ["Choice", exact ? "Would have paid" : "Would have paid, about", "Points"];
    return table(`Payoffs in round ${turn}, as readers in 100`, header, cells, some.findIndex(({ index }) => index === choice));
  };
  if (shown.length <= MANY) return [line(summary), rows(shown)];
  shown = shown.sort((first, second) => second.payoff - first.payoff);
  const best = shown.filter(({ index }, place) => place < 5 || index === choice);
  return [line(summary), rows(best), fold(`All ${shown.length} choices`, false, rows(shown))];
}

function topicsScreen({ round, topics }, send, pick) {
  const { publisher, last, points } = topics;
  const role = line("You are ", h("b", {}, typed(publisher)), ".", last && ` You have ${points} points.`);
  const numbers = topics.table && table("The market", topics.table.header, topics.table.rows, topics.table.own);
  const reference = [fold("The rules", !last || Boolean(round.open && topics.news), list(topics.rules)), numbers && fold("The market's numbers", !round, numbers)];
  if (!round) return [title("You are in"), line("Keep this page open. It changes when the lecturer starts."), role, reference];
  if (!round.open) return [title(`Round ${round.turn} is closed`), role, last && payoffs(last), reference];
  const choose = (choice) => send({ choice });
  return [
    title(`Round ${round.turn}`),
    role,
    topics.news && news(h("b", {}, "New rules. "), topics.news),
    topics.menu ? twoTaps("What do you offer?", topics.menu, pick, choose) : options("What do you offer?", topics.choices, choose),
    last && [h("h2", {}, `What happened in round ${last.turn}`), payoffs(last)],
    reference,
  ];
}

function editor(contest, text, send, edit) {
  const count = h("small", { id: "count" });
  const recount = () => {
    const words = field.value.normalize("NFC").match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
    count.textContent = `${words} of at most ${contest.most_words} words`;
    if (field.value.includes("[hidden]")) count.textContent += ". “[hidden]” is left out when your text is ranked.";
  };
  const oninput = () => (recount(), edit(field.value));
  const field = h("textarea", { id: "text", rows: 7, maxlength: 3000, dir: "auto", "aria-describedby": "count", oninput }, text);
  recount();
  return form("Your text", field, "Send this text", (value) => send({ text: value }), count);
}

function contestScreen({ round, contest }, send, edit, draft) {
  const yourEntry = contest.ranking.find((entry) => entry.yours);
  const heading = title(round.open ? `Writing contest, round ${round.turn}` : `Round ${round.turn} is closed`);
  if (!yourEntry) return [heading, line("You join a group when the next round opens.")];
  const entry = ({ position, author, text, yours }) =>
    h("li", { class: yours && "yours" }, h("b", {}, `${position}. `, yours ? "You" : author), h("p", { dir: "auto" }, text));
  return [
    heading,
    line("Readers search for ", h("b", {}, `“${contest.query}”`), `. Your text is number ${yourEntry.position} of ${contest.ranking.length}.`,
      contest.ranked_in > 0 && ` You have ${contest.points} points.`),
    contest.hidden && news(h("b", {}, "The lecturer has hidden some of your text. "), "The others see it as below. All of it is still ranked."),
    round.open && editor(contest, draft ?? round.move ?? contest.text, send, edit),
    h("h2", {}, `Group ${contest.group} ${contest.ranked_in ? `after round ${contest.ranked_in}` : "at the start"}`),
    h("ol", { class: "ranking" }, contest.ranking.map(entry)),
    fold("The rules", true, list(contest.rules)),
  ];
}

function voteScreen({ round, vote }, send) {
  const question = title(typed(vote.question));
  if (round.open) return [question, vote.context && line(vote.context), options("Your answer", vote.options.map((name) => ({ name })), (choice) => send({ choice }))];
  const label = (name, index) => [typed(name), index === round.move && " (yours)"];
  const tally = vote.counts && table("The tally", ["Answer", "Votes"], vote.options.map((name, i) => [label(name, i), vote.counts[i]]), round.move);
  const absent = round.before_you ? "It was held before you joined." : "You did not vote.";
  return [
    question,
    line("The vote is closed. ", round.move === null ? absent : ["You answered: ", typed(vote.options[round.move])]),
    tally,
    vote.answer !== null && news(h("b", {}, "The answer: "), typed(vote.options[vote.answer])),
    vote.why && line(vote.why),
  ];
}
