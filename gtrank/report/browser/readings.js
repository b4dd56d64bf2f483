// The values of a plot under the pointer or the finger, as Python wrote them.
function showReading({ target, clientX }) {
  document.querySelector(".gt-reading")?.remove();
  const area = target.closest?.(".gt-area");
  if (!area) return;
  const { at, rows } = JSON.parse(area.dataset.readings);
  if (!at.length) return;
  const { left, width } = area.getBoundingClientRect();
  const distances = at.map((place) => Math.abs(left + (place * width) / 100 - clientX));
  const k = distances.indexOf(Math.min(...distances));
  const reading = Object.assign(document.createElement("div"), { className: "gt-reading", style: `left: ${at[k]}%` });
  const text = reading.appendChild(document.createElement("div"));
  text.textContent = rows.flatMap(([name, values]) => (values[k] ? (name && `${name}: `) + values[k] : [])).join("\n");
  text.style.translate = `${-at[k]}%`;
  area.append(reading);
}

if (!window.gtrankReads) {
  window.gtrankReads = true;
  for (const type of ["pointermove", "pointerdown"]) addEventListener(type, showReading, { passive: true });
}
