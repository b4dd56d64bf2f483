// Fetching a slider's frames part by part, as frames.py makes them. A tab asks for one part at a time.
const RETRY = 3000; // milliseconds
const sets = new Map(); // by name
let wanted = null;
let asking = null; // aborts the request that is under way, which stops the work at the server
let wake = () => {};

/** `frames` are by step. `state` is one that frames.py sends, or "failed". Undefined until they are asked for. */
export const framesOf = (name) => sets.get(name);

export const isGrowing = (set) => ["waiting", "rough"].includes(set?.state);

/** The frame of this step, or else the nearest that there is, with its own `step`. */
export function nearest(set, step) {
  if (!set || set.state === "too large") return undefined;
  return set.frames.reduce((best, frame) => (best && Math.abs(best.step - step) <= Math.abs(frame.step - step) ? best : frame), undefined);
}

export function keepOnly(names) {
  for (const name of sets.keys()) if (!names.includes(name)) sets.delete(name);
  if (wanted && !sets.has(wanted.name)) wanted = null;
  if (asking && !sets.has(asking.name)) asking.abort();
}

async function addPart(set, { name, thumb, isIdle }) {
  const address = new URL(`frames/${name}/${set.parts}/${thumb()}${isIdle ? "?idle" : ""}`, import.meta.url);
  const asked = wanted;
  const response = await fetch(address, { signal: asking.signal });
  if (response.status === 503) return wanted === asked && new Promise((done) => setTimeout((wake = done), RETRY));
  const { state, frames, tips } = await response.json();
  for (const [step, frame] of Object.entries(frames)) set.frames[step] = { ...frame, step: +step };
  Object.assign(set, { state, tips, parts: set.parts + 1 });
}

/** `thumb` gives the step at which the slider stands. The slider that was reached for last has the turn.
 *
 * An idle request is one that nobody has reached for. A busy server declines it, and it ends with the first pass.
 */
export async function request(name, thumb, isIdle, onChange) {
  if (!sets.has(name)) sets.set(name, { state: "waiting", frames: [], tips: [], parts: 0 });
  if (sets.get(name).state === "failed") sets.get(name).state = "waiting";
  if (!isGrowing(sets.get(name)) || (wanted && !wanted.isIdle && (isIdle || wanted.name === name))) return;
  wanted = { name, thumb, isIdle };
  if (asking) return wake();
  while (wanted) {
    const set = sets.get(wanted.name);
    if (!isGrowing(set) || (wanted.isIdle && set.state === "rough")) break;
    asking = Object.assign(new AbortController(), { name: wanted.name });
    await addPart(set, wanted).catch(() => (set.state = "failed")); // the slider still works on release
    onChange();
  }
  asking = wanted = null;
}
