// Keeps on the page's elements the attributes that `.gt-language` lists by selector, for as long as it lists them.
if (!window.gtrankLanguage) {
  window.gtrankLanguage = true;
  let marked = new Map();
  const mark = () => {
    const listed = Object.entries(JSON.parse(document.querySelector(".gt-language")?.dataset.marks ?? "{}"));
    const wanted = new Map(listed.flatMap(([place, marks]) => [...document.querySelectorAll(place)].map((element) => [element, marks])));
    for (const [element, marks] of marked) {
      for (const name in marks) if (!wanted.get(element)?.[name]) element.removeAttribute(name);
    }
    for (const [element, marks] of wanted) {
      for (const name in marks) if (element.getAttribute(name) !== marks[name]) element.setAttribute(name, marks[name]);
    }
    marked = wanted;
  };
  new MutationObserver(mark).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
  mark();
}
