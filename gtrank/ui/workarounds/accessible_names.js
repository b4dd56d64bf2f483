// Streamlit names a control for screen readers by its label's Markdown source, with all that `show.escape` put in.
// Its subheaders are of level 3, though on our pages they come straight under the title, as charts' titles do.
// A Plotly chart reads as a heap of ticks, and its title and table come just before it.
function nameControlsPlainly() {
  const marks = /\\([!-/:-@[-`{-~])|\u2060/g;
  const written = new WeakMap(); // by control, since a backslash of the user's must outlast a second look

  function rename() {
    for (const heading of document.querySelectorAll(".stHeading h3:not([aria-level])")) heading.ariaLevel = 2;
    for (const chart of document.querySelectorAll(".stPlotlyChart:not([aria-hidden])")) chart.ariaHidden = true;
    for (const control of document.querySelectorAll(".stElementContainer [aria-label]:not([role=img], iframe)")) {
      if (control.ariaLabel === written.get(control)) continue;
      const name = control.ariaLabel.replace(marks, "$1");
      written.set(control, name);
      if (name !== control.ariaLabel) control.ariaLabel = name;
    }
  }

  new MutationObserver(rename).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-label"] });
  rename();
}
