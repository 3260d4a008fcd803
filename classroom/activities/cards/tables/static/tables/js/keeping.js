// Some attributes belong to the page's scripts. If an update reset them, even for an instant,
// a panel would lose the focus and a screen reader would hear of a change that never was.
const kept = new Map();

export function keepThroughUpdates(attribute, selector) {
  kept.set(attribute, [...(kept.get(attribute) ?? []), selector]);
}

const { callbacks } = Idiomorph.defaults;
const mayUpdate = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, element, ...rest) =>
  !kept.get(name)?.some((selector) => element.matches(selector)) && mayUpdate(name, element, ...rest);
