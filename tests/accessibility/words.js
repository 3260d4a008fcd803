// Every word and number that is drawn on the page. Text for screen readers alone is not counted.
// What only fades in and out, such as a score's splash, is.
() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const words = [];
  for (let text; (text = walker.nextNode());) {
    const holder = text.parentElement;
    const isDrawn = holder.matches("option")
      ? holder.selected && holder.parentElement.checkVisibility()
      : holder.getClientRects().length && holder.checkVisibility({ visibilityProperty: true });
    if (isDrawn && !holder.closest(".visually-hidden") && getComputedStyle(holder).fontSize !== "0px") {
      words.push(...text.data.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)));
    }
  }
  return words;
}
