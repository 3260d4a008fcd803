(mayScroll) => {
  const PARTS = `.top-bar > *, .seat, .turn__banner, .turn__clock, .coach, #table > *, #actions > *,
    #hand, .side-questions, .correction, .story__lines, .suggest, .result > *, .rules__steps > li`;
  // Laid over the board on purpose, or trailing off on purpose.
  const EXEMPT = ".splash, .visually-hidden, .story__line, .guide-end, option";
  const found = new Set();
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)].filter(
    (e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest(EXEMPT));
  const name = (e) => e.className?.split?.(" ")[0] || e.id || `${name(e.parentElement)} ${e.localName}`;
  const beyond = (inner, outer, sides) => sides.some((side) =>
    (inner[side] - outer[side]) * (["right", "bottom"].includes(side) ? 1 : -1) > 1.5);
  const [ACROSS, DOWN] = [["left", "right"], ["top", "bottom"]];

  function checkScrolling() {
    for (const e of [root, document.querySelector("main")]) {
      const [across, down] = [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight];
      if (across > 1) found.add(`${name(e === root ? document.body : e)} scrolls sideways`);
      if (down > 1 && !(mayScroll && e === root)) found.add(`${e.localName} scrolls down by ${down}`);
    }
  }

  function checkText() {
    const range = document.createRange();
    for (const e of all(":is(main, .top-bar, dialog) :not(.card *, svg *)")) {
      for (const text of e.childNodes) {
        if (text.nodeType !== Node.TEXT_NODE || !text.data.trim()) continue;
        range.selectNode(text);
        const { left, right, top, bottom, height } = range.getBoundingClientRect();
        // A font's own box is taller than its letters.
        const slack = Math.min(height / 4, 8);
        checkHeld(e, { left, right, top: top + slack, bottom: bottom - slack });
      }
    }
    // A card's lettering is sized for English, and a translation may be longer.
    for (const e of all(".card__wild, .usa-card--titled b, .laid--wild small")) {
      range.selectNodeContents(e);
      const room = (e.closest(".laid") ?? e).getBoundingClientRect();
      if (beyond(range.getBoundingClientRect(), room, ACROSS)) found.add(`${e.textContent} is too wide for its card`);
    }
    for (const e of all("main :is(.card, .button, .option, .fact-map)")) {
      checkHeld(e.parentElement, e.getBoundingClientRect());
    }
  }

  function checkHeld(element, box) {
    for (let holder = element; holder !== document.body; holder = holder.parentElement) {
      const style = getComputedStyle(holder);
      const isMeant = style.textOverflow === "ellipsis" || style.clipPath !== "none";
      if (isMeant || (style.overflowY === "auto" && holder.matches("[tabindex], dialog"))) return;
      const holds = style.overflowX !== "visible"
        || holder.matches(".panel, .button, .option, .seat, .word, .turn__banner, .coach, .correction, .side-questions");
      if (holds && beyond(box, holder.getBoundingClientRect(), [...ACROSS, ...DOWN])) {
        return found.add(`${name(element)} spills out of ${name(holder)}`);
      }
    }
  }

  function checkOverlaps() {
    const parts = all(PARTS).filter((e) => !e.matches(".recap, .country > *, dialog *"));
    const boxes = parts.map((e) => e.getBoundingClientRect());
    parts.forEach((one, i) => parts.slice(0, i).forEach((other, j) => {
      const shared = ([near, far]) =>
        Math.min(boxes[i][far], boxes[j][far]) - Math.max(boxes[i][near], boxes[j][near]);
      if (shared(ACROSS) > 1.5 && shared(DOWN) > 1.5) found.add(`${name(one)} overlaps ${name(other)}`);
    }));
  }

  function check() {
    scrollTo(0, 0);
    checkScrolling();
    checkText();
    checkOverlaps();
  }

  const press = (e) => e.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  check();
  if (document.querySelector("#coach")) return [...found];
  // One card of each kind is enough in a long hand.
  const kinds = new Map(all("[data-card]").map((card, i, hand) =>
    [hand.length > 6 ? card.dataset.card.split("-")[0] + card.className : i, card]));
  for (const card of kinds.values()) {
    press(card);
    check();
    const space = card.matches("[data-wild]") && all(".space.is-lit").at(0);
    if (space) press(space) && check();
    press(card);
  }
  const letters = all("[data-letter]:not([data-letter='']):first-of-type");
  for (const word of letters.length ? all("[data-word]") : []) {
    [word, ...letters].forEach(press);
    check();
    letters.forEach(press);
  }
  return [...found];
}
