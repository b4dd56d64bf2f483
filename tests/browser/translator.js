// As Chrome translates: each text node gives way to two font elements, now and whenever new text appears.
// The "translation" puts a section sign before the text.
() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, script, style, svg, textarea, [translate=no]")) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).textContent = `§${text.data}`;
      text.before(font);
      text.remove();
    }
  };
  translate();
  new MutationObserver(() => setTimeout(translate)).observe(document.body, { subtree: true, childList: true });
}
