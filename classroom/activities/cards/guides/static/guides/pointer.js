// The ring and arrow on what to press, and a dashed ring on what to look at.
const FOLLOW_MS = 1000; // Cards are still sliding into place.
const ARROW_ROOM = 70;
const pointer = document.getElementById("guide-pointer");
const look = document.getElementById("guide-look");
let selectors = {};
let followUntil = 0;
let frame;

export function pointAt(target, looksAt) {
  selectors = { target, looksAt };
  follow();
}

function follow() {
  followUntil = performance.now() + FOLLOW_MS;
  cancelAnimationFrame(frame);
  draw();
}

function draw() {
  const box = surround(pointer, selectors.target);
  surround(look, selectors.looksAt);
  // The arrow keeps off the guide's sentence and off what that sentence talks about.
  if (box) pointer.dataset.side = ["above", "below", "left"].find((side) => hasRoom(side, box)) ?? "above";
  if (performance.now() < followUntil) frame = requestAnimationFrame(draw);
}

function hasRoom(side, { left, top, width, height, bottom }) {
  const [x, y] = {
    above: [left + width / 2, top - ARROW_ROOM / 2],
    below: [left + width / 2, bottom + ARROW_ROOM / 2],
    left: [left - ARROW_ROOM / 2, top + height / 2],
  }[side];
  const reach = ARROW_ROOM / 3;
  const isNear = (box) => x > box.left - reach && x < box.right + reach && y > box.top - reach && y < box.bottom + reach;
  const keptClear = [...document.querySelectorAll(".top-bar, #seats, #guide-say, .choice.panel > *"), look];
  return x > reach && y < innerHeight - reach && !keptClear.some((element) => isNear(element.getBoundingClientRect()));
}

function surround(ring, selector) {
  const box = selector && document.querySelector(selector)?.getBoundingClientRect();
  ring.hidden = !box?.width;
  if (ring.hidden) return null;
  for (const edge of ["left", "top", "width", "height"]) ring.style[edge] = `${box[edge]}px`;
  return box;
}

window.addEventListener("resize", follow);
for (const name of ["scroll", "transitionrun", "animationstart"]) document.addEventListener(name, follow, true);
document.fonts.ready.then(follow);
