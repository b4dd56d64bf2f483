// Fetching and unpacking a slider's frames, as frames.py packs them.
const RETRY = 3000; // milliseconds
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

function drop(name) {
  sets.get(name).asking.abort(); // which stops the work at the server
  sets.delete(name);
}

export function keepOnly(names) {
  for (const name of sets.keys()) if (!names.includes(name)) drop(name);
}

/** An idle request is one that nobody has reached for. It gives way to any other, and a busy server declines it. */
export async function request(name, isIdle, onChange) {
  for (const [other, set] of sets) {
    if (!isIdle && set.isIdle && set.frames.state === "waiting" && other !== name) drop(other);
  }
  const old = sets.get(name);
  if (old && old.frames.state !== "failed") {
    old.isIdle &&= isIdle;
    return isIdle || old.wake?.();
  }
  const without = (state) => ({ at: () => null, tips: [], state });
  const set = { asking: new AbortController(), isIdle, frames: without("waiting") };
  sets.set(name, set);
  try {
    for (;;) {
      const wasIdle = set.isIdle;
      const address = new URL(`frames/${name}${wasIdle ? "?idle" : ""}`, import.meta.url);
      const response = await fetch(address, { signal: set.asking.signal });
      if (response.status !== 503) {
        set.frames = response.ok ? unpacked(await response.json()) : without("failed");
        break;
      }
      if (wasIdle !== set.isIdle) continue;
      await new Promise((wake) => {
        set.wake = wasIdle ? wake : null;
        setTimeout(wake, RETRY);
      });
    }
  } catch {
    set.frames = without("failed"); // the slider still works on release
  }
  onChange();
}
