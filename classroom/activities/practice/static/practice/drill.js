// A run of questions in a [data-drill] panel: it loads itself, moves on after each feedback,
// and waits while the child has the turn.
import { isMyTurn } from "../tables/js/moves.js";
import { request } from "../ui/js/requests.js";

const RETRY_MS = 4000;
// Wait this long, so that a key press meant for a question cannot play a card.
const HANDOVER_MS = 700;

const panel = () => document.querySelector("[data-drill]");
const hasFocus = () => panel()?.contains(document.activeElement);
const isVisible = (element) => element.getClientRects().length && getComputedStyle(element).visibility === "visible";
let loading = false;
let waiting = false;
let wasAnswering = false;
let pauseTimer, handoverTimer;

// The page's own updates hold only the empty panel, which must not replace the full one.
const { callbacks } = Idiomorph.defaults;
const mayMorph = callbacks.beforeNodeMorphed;
callbacks.beforeNodeMorphed = (old, fresh) =>
  old.dataset?.drill && old.dataset.drill === fresh.dataset?.drill ? false : mayMorph(old, fresh);

async function load() {
  const target = panel()?.querySelector("#drill-body:empty");
  if (!target || loading) return;
  loading = true;
  const source = panel();
  if (!(await request("GET", source.dataset.drill, { source, target, swap: "outerHTML" }))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    setTimeout(load);
  }
  loading = false;
}

function focusOnCurrent() {
  const next = ["[data-next]", "[data-feedback]", ".question__typed", ".question__prompt"]
    .map((selector) => panel().querySelector(selector))
    .find((element) => element && !element.closest("[hidden]"));
  next?.focus({ preventScroll: true });
}

function startPause() {
  clearTimeout(pauseTimer);
  const pause = panel()?.querySelector("[data-feedback]")?.dataset.pause;
  if (pause && !waiting) pauseTimer = setTimeout(endPause, Number(pause));
}

// The child could not read the feedback while the teacher's pause covered the screen.
function endPause() {
  if (document.querySelector("#cover[open]")) startPause();
  else showNext();
}

function showNext() {
  const feedback = panel()?.querySelector("[data-feedback]");
  if (!feedback) return;
  const keepFocus = hasFocus();
  feedback.remove();
  // A new fact is shown between the feedback and its question.
  panel().querySelector("[data-feedback], [data-question]").hidden = false;
  if (keepFocus) focusOnCurrent();
}

function giveWay() {
  wasAnswering = hasFocus();
  if (!wasAnswering) return;
  panel().querySelector("[data-cue]").focus({ preventScroll: true });
  handoverTimer = setTimeout(() => {
    const next = document.querySelector("[data-autofocus]") ?? document.querySelector("#hand button");
    if (hasFocus()) next?.focus({ preventScroll: true });
  }, HANDOVER_MS);
}

function comeBack() {
  clearTimeout(handoverTimer);
  if (wasAnswering && panel() && !document.activeElement.matches("input")) focusOnCurrent();
}

function follow() {
  load();
  if (waiting === isMyTurn()) return;
  waiting = !waiting;
  startPause();
  if (waiting) giveWay();
  else comeBack();
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id !== "drill-body") return;
  startPause();
  const wasAnswer = event.detail.requestConfig.verb === "post";
  const isOnlyTask = !document.querySelector("[data-cue]");
  if ((wasAnswer || isOnlyTask) && !waiting && document.activeElement === document.body) focusOnCurrent();
});

// Tell the server what the board shows, so that an answer read off it does not count as recall.
document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (!target.closest("[data-drill] form")) return;
  const showing = [...document.querySelectorAll("main [data-shows]")].filter(isVisible);
  detail.parameters.shown = showing.map((element) => element.dataset.shows).join(" ");
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-next]")) showNext();
});

document.addEventListener("live:updated", follow);
follow();
