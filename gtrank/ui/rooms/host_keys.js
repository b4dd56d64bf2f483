// Keeps the host's secrets in this browser, so that they outlive a reload or a crash and never enter the address.
const SLOT = "gtrank rooms";
const MOST = 50;

export default function ({ data, setStateValue }) {
  let keys = {};
  try {
    const stored = JSON.parse(localStorage.getItem(SLOT)) ?? {};
    for (const code of Object.keys(data.changes)) delete stored[code];
    const kept = [...Object.entries(stored), ...Object.entries(data.changes)].filter(([, secret]) => secret);
    keys = Object.fromEntries(kept.slice(-MOST));
    if (Object.keys(data.changes).length) localStorage.setItem(SLOT, JSON.stringify(keys));
  } catch {
    // storage is switched off or full
  }
  // Another tab may open a room. Only a new key is passed on, so two tabs never keep answering each other.
  window.onstorage = ({ key, oldValue, newValue }) => {
    if (key !== SLOT || !newValue) return;
    const [before, now] = [oldValue ?? "{}", newValue].map((text) => JSON.parse(text));
    if (Object.keys(now).some((code) => !(code in before))) setStateValue("keys", { visit: data.visit, keys: now });
  };
  // An answer costs a rerun, so a browser with no rooms gives one only when the page waits for it.
  if (!data.heard && (data.waiting || Object.keys(keys).length)) setStateValue("keys", { visit: data.visit, keys });
}
