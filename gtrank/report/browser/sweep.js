// The pace of Play, on the dashboard and in an interactive page.
const SWEEP = 10_000; // milliseconds from one end of a slider to the other
const PAUSE = 1200; // at a tipping point
const PAUSES = 6; // more tipping points than this share their time

/** The step after which Play begins: the present one, or the one below the bottom when that is near the top. */
export const sweepStart = (step, steps) => (step > 0.9 * steps ? -1 : step);

/** The milliseconds for a `share` of the track, which may end at one of so many `tips`. */
export const sweepWait = (share, isAtTip, tips) => SWEEP * share + (isAtTip ? PAUSE * Math.min(1, PAUSES / tips) : 0);
