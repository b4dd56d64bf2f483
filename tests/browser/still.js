// Streamlit's folds, fades and spinners reach their ends at once. Drawing their frames is a fifth of the browser's work.
// What a script animates, other than a fold, moves as it does for a visitor.
{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { animation-duration: 0s !important; transition-duration: 0s !important }");
  document.adoptedStyleSheets.push(sheet);

  const { animate } = Element.prototype;
  Element.prototype.animate = function (keyframes, timing) {
    return animate.call(this, keyframes, this.matches("details") ? { ...timing, duration: 0 } : timing);
  };
}
