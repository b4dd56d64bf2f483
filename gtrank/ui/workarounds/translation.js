// A browser that translates the page swaps its text nodes for its own. React goes on writing to the old ones, and fails
// when it removes one. So an element gets React's nodes back whenever React touches one, and is then translated afresh.
function keepTranslationsCurrent() {
  const swaps = new WeakMap(); // by element: React's children, those of them that were taken out, and their stand-ins
  const homes = new WeakMap(); // by node that was taken out: its element
  const writes = new MutationObserver((records) => {
    for (const { target } of records) {
      for (let node = target; node && !node.isConnected; node = node.parentNode) restore(homes.get(node));
    }
  });

  function restore(element) {
    const swap = swaps.get(element);
    if (!swap) return;
    swaps.delete(element);
    for (const node of swap.standIns) node.remove();
    let place = element.firstChild;
    for (const node of swap.children) {
      if (node === place) place = node.nextSibling;
      else if (swap.missing.includes(node) || node.parentNode === element) element.insertBefore(node, place);
    }
  }

  function note(element, children) {
    const missing = children.filter((node) => node.parentNode !== element);
    if (!missing.some((node) => node instanceof Text)) return;
    swaps.set(element, { children, missing, standIns: [...element.childNodes].filter((node) => !children.includes(node)) });
    for (const node of missing) {
      homes.set(node, element);
      writes.observe(node, { subtree: true, childList: true, characterData: true });
    }
  }

  // Only React's own tree knows the nodes that were swapped before this script arrived.
  function nodesUnder(fiber) {
    const nodes = [];
    for (let child = fiber.child; child; child = child.sibling) {
      const [made, inner] = [child.stateNode, nodesUnder(child)];
      if (made instanceof Node) {
        note(made, inner);
        nodes.push(made);
      } else if (!made?.containerInfo) nodes.push(...inner); // a portal's nodes lie elsewhere
    }
    return nodes;
  }

  const { insertBefore, removeChild } = Node.prototype;
  Node.prototype.insertBefore = function (node, next) {
    if (node.nodeName !== "FONT") restore(this); // a translator that is a script of the page inserts these
    return insertBefore.call(this, node, next);
  };
  Node.prototype.removeChild = function (node) {
    if (node.parentNode !== this) restore(this);
    return removeChild.call(this, node);
  };

  const root = Object.entries(document.getElementById("root")).find(([key]) => key.startsWith("__reactContainer"))[1].stateNode;
  const removesText = ({ removedNodes }) => [...removedNodes].some((node) => node instanceof Text);
  const swapping = new MutationObserver((records) => records.some(removesText) && nodesUnder(root.current));
  swapping.observe(document.body, { subtree: true, childList: true });
  nodesUnder(root.current);
}
