// A view keeps from its host the keys that it uses, and no others.

const USES = new WeakMap();

export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

// `uses` is given each key that is pressed on the node, and returns whether it is the node's.
export const keys = (node, uses) => USES.set(node, uses);

// Notebook 7 acts on a key while it is on its way down from the document, so listen above that.
export function guardKeys(root) {
  const guard = (event) => {
    const [node] = event.composedPath();
    if (USES.has(node) && root.contains(node) && USES.get(node)(event)) event.stopPropagation();
  };
  addEventListener("keydown", guard, true);
  return () => removeEventListener("keydown", guard, true);
}
