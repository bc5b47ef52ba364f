// Names and messages come from clients, so they only ever become text nodes and attributes.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Changes only what differs, so that a selection, the focus and a tooltip outlast a refresh.
export function fill(id, children) {
  update(document.getElementById(id), children);
}

function update(parent, wanted) {
  const kindOf = (node) => `${node.nodeName} ${node.id ?? ""}`;
  const spare = Map.groupBy(parent.childNodes, kindOf);
  const kept = wanted.map((fresh) => {
    const old = spare.get(kindOf(fresh))?.shift();
    if (old && !old.isEqualNode(fresh)) copy(fresh, old);
    return old ?? fresh;
  });
  spare.forEach((nodes) => nodes.forEach((node) => node.remove()));
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function copy(fresh, old) {
  if (fresh.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // The page's security policy allows a style only as a property.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  update(old, [...fresh.childNodes]);
}

export function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

export function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}
