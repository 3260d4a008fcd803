// Reads the page aloud. There is no queue to pile up: whenever the voice is free, it takes the
// first passage on the page that has not been heard, and after those what the child points at.
// Every child has the button, and nothing on the screen shows who is read to without pressing it.
import { passages, textOf } from "./passages.js";
import { hasSpoken, hasVoice, hush, say, whenVoicesChange } from "./voice.js";
import { find, isOutOfSight, watchPage } from "./watch.js";

const CONTROLS = "button:not(#read-again), a, label, [role=button]";
const PICTURES = "[role=img][aria-label]";
const TEXTS = "p, h1, h2, h3, li, figcaption";
const HOVER_MS = 500;
const NOTE_MS = 7000;
const MOVING_KEYS = ["Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

const readsByItself = "readAloud" in document.documentElement.dataset;
const note = document.body.appendChild(find("#reader-note").content.firstElementChild.cloneNode(true)).firstElementChild;
let heard = new Set();
// The passages that were on the page when the button was pressed, and are still to be read.
let askedFor = new Set();
// What the voice is on: a passage, or `{ element }` for something pointed at.
let speaking;
let pointedAt, hovered, hoverTimer, noteTimer, pointerType;
// A browser lets a page speak only after a click or a key. Chrome refuses with an error until then.
let isRefused = false;
let isAwake = false;

function showNote() {
  note.hidden = false;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => (note.hidden = true), NOTE_MS);
}

function stop() {
  hush();
  speaking = undefined;
}

function startOver() {
  stop();
  heard.clear();
  askedFor.clear();
  pointedAt = undefined;
}

function readOn() {
  if (isOutOfSight()) return startOver();
  if (!(readsByItself || askedFor.size || speaking) || isRefused || !hasVoice()) return;
  const now = passages();
  const keys = now.map(({ key }) => key);
  heard = new Set(keys.filter((key) => heard.has(key)));
  askedFor = new Set(keys.filter((key) => askedFor.has(key) && !heard.has(key)));
  const next = now.find(({ key }) => !heard.has(key) && (readsByItself || askedFor.has(key)));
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
    isRefused = error === "not-allowed";
    if (isRefused) isAwake = false;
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

// The moves have been told. What the child needs again is what to do now.
function readAgain() {
  if (!hasVoice()) return showNote();
  [isAwake, isRefused] = [true, false];
  startOver();
  for (const { key, isNews } of passages()) (isNews ? heard : askedFor).add(key);
  readOn();
}

// Says whether this gesture was spent on letting the voice begin.
function wakes() {
  if (isAwake || hasSpoken() || !hasVoice()) return false;
  [isAwake, isRefused] = [true, false];
  startOver();
  readOn();
  // An iPad stays silent until the page has spoken during a gesture, if only a space.
  if (!speaking) say(" ", readOn);
  return true;
}

const hearable = (target) => target.closest(CONTROLS) ?? target.closest(PICTURES);

function readWhatIsClicked({ target }) {
  if (target.closest("#read-again") || wakes()) return;
  if (!target.closest(`${CONTROLS}, input, select`)) {
    readNow(target.closest(PICTURES) ?? target.closest(TEXTS));
  } else if (pointerType === "touch") {
    // A finger cannot hover.
    readNow(target.closest("#hand button"));
  }
}

// Not on focus itself, which scripts move too, as when the turn comes.
function readWhatIsTabbedTo({ key }) {
  if (key === "Enter" || key === " " || wakes()) return;
  if (MOVING_KEYS.includes(key)) readNow(hearable(document.activeElement));
}

// A wandering pointer does not cut a question short: it waits its turn.
function readWhatIsHovered(event) {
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
}

document.addEventListener("click", ({ target }) => {
  note.hidden = true;
  if (target.closest("#read-again")) readAgain();
});

if (readsByItself) {
  // Safari's click does not say whether a finger made it.
  document.addEventListener("pointerdown", (event) => (pointerType = event.pointerType));
  document.addEventListener("click", readWhatIsClicked);
  document.addEventListener("keyup", readWhatIsTabbedTo);
  document.addEventListener("pointermove", readWhatIsHovered);
}

// Timers are slow in a hidden tab, and speech outlives its page.
document.addEventListener("visibilitychange", readOn);
window.addEventListener("pagehide", stop);

whenVoicesChange(readOn);
watchPage(readOn);
