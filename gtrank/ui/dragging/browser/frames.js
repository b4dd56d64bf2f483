// Fetching and unpacking a slider's frames, as frames.py packs them.
const RETRY = 2000; // milliseconds
const sets = new Map(); // by name

function unpacked({ shapes, frames, tips }) {
  const filled = ([shape, ...numbers]) => shapes[shape].map((text, k) => text + (numbers[k] ?? "")).join("");
  let before = {};
  const whole = frames.map((changes) => (before = { ...before, ...changes }));
  const at = (step) =>
    whole[step] && Object.fromEntries(Object.entries(whole[step]).flatMap(([key, part]) => (part ? [[key, filled(part)]] : [])));
  return { at, tips, steps: frames.length - 1, state: frames.length ? "ready" : "too large" };
}

/** `state` is "ready", "too large", "waiting" or "failed". Undefined until they are asked for. */
export const framesOf = (name) => sets.get(name)?.frames;

export function keepOnly(names) {
  for (const [name, set] of sets) {
    if (names.includes(name)) continue;
    set.asking.abort(); // which stops the work at the server
    sets.delete(name);
  }
}

export async function request(name, isIdle, onChange) {
  const old = sets.get(name);
  const isUrgent = old?.isIdle && !isIdle && old.frames.state === "waiting";
  if (old && !isUrgent && old.frames.state !== "failed") return;
  const set = old ?? { asking: new AbortController() };
  const without = (state) => ({ at: () => null, tips: [], state });
  set.isIdle = isIdle;
  if (isUrgent) return set.wake?.();
  sets.set(name, Object.assign(set, { frames: without("waiting") }));
  const { signal } = set.asking;
  try {
    for (;;) {
      const wasIdle = set.isIdle;
      const response = await fetch(new URL(`frames/${name}${wasIdle ? "?idle" : ""}`, import.meta.url), { signal });
      if (response.status !== 503) {
        set.frames = response.ok ? unpacked(await response.json()) : without("failed");
        break;
      }
      if (wasIdle === set.isIdle) await new Promise((wake) => setTimeout((set.wake = wake), wasIdle ? 2 * RETRY : RETRY));
    }
  } catch {
    set.frames = without("failed"); // the slider still works on release
  }
  onChange();
}
