// Keeps the visitor's work in the tab's session storage, which no other tab reads and which ends with the tab.
const [ENTRIES, WRITER] = ["gtrank work", "gtrank visit"];

function read(name, parse = (text) => text) {
  try {
    return parse(sessionStorage.getItem(name));
  } catch {
    return null; // storage is switched off
  }
}

// The entries come in order of importance. Returns those that there was no room for.
function write(entries, visit) {
  for (let count = entries.length; count >= 0; count--) {
    try {
      sessionStorage.setItem(WRITER, visit);
      sessionStorage.setItem(ENTRIES, JSON.stringify(entries.slice(0, count)));
      return entries.slice(count);
    } catch {
      // storage is full, or switched off
    }
  }
  return entries;
}

export default function ({ data, setTriggerValue }) {
  if (window.gtrankStorage?.visit !== data.visit) window.gtrankStorage = { visit: data.visit };
  const tab = window.gtrankStorage;
  // What another visit wrote is handed to this one before it is overwritten. An empty tab costs no rerun.
  const writer = read(WRITER) ?? "";
  if (data.waiting || !["", data.visit, data.heard].includes(writer)) {
    if (data.part === "present") setTriggerValue("found", { writer, entries: read(ENTRIES, JSON.parse) ?? [] });
    return;
  }
  tab[data.part] = data.entries;
  tab.report = data.part === "present" ? setTriggerValue : tab.report;
  if (!tab.present || !tab.earlier) return;
  const lost = write([...tab.present, ...tab.earlier], data.visit);
  if (lost.some((entry) => entry.is_hers && tab.earlier.includes(entry)) && !tab.hasWarned) {
    tab.hasWarned = true;
    tab.report("full", true);
  }
}
