// Reads the page aloud. There is no queue to pile up: whenever the voice is free, it takes the
// first passage on the page that has not been heard, and after those what the child points at.
import { passages, textOf } from "./passages.js";
import { hasVoice, hush, say, whenVoicesChange } from "./voice.js";
import { find, isOutOfSight, watchPage } from "./watch.js";

const CONTROLS = "button:not(#read-again), a, label, [role=button]";
const PICTURES = "[role=img][aria-label]";
const TEXTS = "p, h1, h2, h3, li, figcaption";
const HOVER_MS = 500;
const MOVING_KEYS = ["Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

const note = document.body.appendChild(find("#reader-note").content.firstElementChild.cloneNode(true)).firstElementChild;
let heard = new Set();
// What the voice is on: a passage, or `{ element }` for something pointed at.
let speaking;
let pointedAt, hovered, hoverTimer;
let needsGesture = false;

function showNote(name) {
  note.hidden = false;
  note.textContent = note.dataset[name];
}

function stop() {
  hush();
  speaking = undefined;
}

function startOver() {
  stop();
  heard.clear();
  pointedAt = undefined;
}

function readOn() {
  if (isOutOfSight()) return startOver();
  if (needsGesture || !hasVoice()) return;
  const now = passages();
  const keys = now.map(({ key }) => key);
  heard = new Set(keys.filter((key) => heard.has(key)));
  const next = now.find(({ key }) => !heard.has(key));
  if (speaking && !givesWay(next, keys)) return;
  stop();
  if (next) {
    heard.add(next.key);
    begin(next);
  } else if (pointedAt) {
    const element = pointedAt;
    pointedAt = undefined;
    begin({ element, text: textOf(element) });
  }
}

function givesWay(next, keys) {
  if (speaking.element) return next || pointedAt || !speaking.element.isConnected;
  return !speaking.isNews && !keys.includes(speaking.key);
}

function begin(passage) {
  if (!passage.text) return;
  speaking = passage;
  say(passage.text, (error) => {
    speaking = undefined;
    needsGesture = error === "not-allowed";
    if (needsGesture) showNote("needsGesture");
    else readOn();
  });
}

// The child asked for this, so it goes before whatever was still to be read.
function readNow(element) {
  if (!element || !textOf(element)) return;
  stop();
  heard = new Set(passages().map(({ key }) => key));
  pointedAt = element;
  readOn();
}

// Says whether this gesture was spent on letting the voice begin.
function wakes() {
  note.hidden = true;
  if (!needsGesture) return false;
  needsGesture = false;
  startOver();
  readOn();
  return true;
}

const hearable = (target) => target.closest(CONTROLS) ?? target.closest(PICTURES);

document.addEventListener("click", (event) => {
  const { target } = event;
  if (wakes()) return;
  if (target.closest("#read-again")) {
    if (!hasVoice()) showNote("noVoice");
    startOver();
    // The moves have been told. What the child needs again is what to do now.
    heard = new Set(passages().filter(({ isNews }) => isNews).map(({ key }) => key));
    readOn();
  } else if (!target.closest(`${CONTROLS}, input, select`)) {
    readNow(target.closest(PICTURES) ?? target.closest(TEXTS));
  } else if (event.pointerType === "touch") {
    // A finger cannot hover.
    readNow(target.closest("#hand button"));
  }
});

// Not on focus itself, which scripts move too, as when the turn comes.
document.addEventListener("keyup", (event) => {
  if (event.key === "Enter" || event.key === " " || wakes()) return;
  if (MOVING_KEYS.includes(event.key)) readNow(hearable(document.activeElement));
});

// A wandering pointer does not cut a question short: it waits its turn.
document.addEventListener("pointermove", (event) => {
  const element = hearable(event.target);
  if (element === hovered || event.pointerType === "touch") return;
  clearTimeout(hoverTimer);
  if (pointedAt === hovered) pointedAt = undefined;
  hovered = element;
  if (!element) return;
  hoverTimer = setTimeout(() => {
    pointedAt = element;
    readOn();
  }, HOVER_MS);
});

// Timers are slow in a hidden tab, and speech outlives its page.
document.addEventListener("visibilitychange", readOn);
window.addEventListener("pagehide", stop);

whenVoicesChange(() => {
  if (!hasVoice()) return showNote("noVoice");
  note.hidden ||= !needsGesture;
  readOn();
});
watchPage(readOn);
