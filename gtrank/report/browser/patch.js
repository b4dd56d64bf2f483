// Make the children of `old` equal those of `wanted`.
// From one step to the next mostly numbers change, and new elements would cost the browser twice the time.
export function patch(old, wanted) {
  const [olds, news] = [[...old.childNodes], [...wanted.childNodes]];
  news.forEach((node, k) => {
    const mine = olds[k];
    if (!mine) return old.append(node);
    if (mine.nodeName !== node.nodeName) return mine.replaceWith(node);
    if (mine.isEqualNode(node)) return;
    if (mine.nodeType !== Node.ELEMENT_NODE) return (mine.data = node.data);
    for (const name of mine.getAttributeNames()) if (!node.hasAttribute(name)) mine.removeAttribute(name);
    for (const { name, value } of node.attributes) if (mine.getAttribute(name) !== value) mine.setAttribute(name, value);
    patch(mine, node);
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

/** Make `host` show this HTML. Its folds are open where the `folds` are, which by default are those that it had. */
export function fill(host, html, folds = host.querySelectorAll("details")) {
  if (host.html === html) return;
  const parsed = document.createElement("template");
  parsed.innerHTML = host.html = html; // made by templates that escape users' text
  parsed.content.querySelectorAll("details").forEach((fold, k) => (fold.open = folds[k]?.open));
  patch(host, parsed.content);
}
