// Streamlit names a control for screen readers by its label's Markdown source, with all that `show.escape` put in.
function nameControlsPlainly() {
  const marks = /\\([!-/:-@[-`{-~])|\u2060/g;
  const written = new WeakMap(); // by control, since a backslash of the user's must outlast a second look

  function rename() {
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
