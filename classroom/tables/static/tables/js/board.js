// The picked card lives here and not in the page, so that an update cannot lose it.
// "board:changed" fires on the document whenever the pick or the page has changed.
import { currentBoard, sendMove } from "./moves.js";

let pickedId = "";
let focusWasOnBoard = false;

export const pickedCard = () => document.querySelector(`[data-card="${CSS.escape(pickedId)}"]`);

export function pick(id) {
  pickedId = id;
  redraw();
}

function redraw() {
  const board = currentBoard();
  if (!pickedCard()) pickedId = "";
  if (!board) return;
  for (const card of board.querySelectorAll("[data-card]")) {
    card.setAttribute("aria-pressed", card.dataset.card === pickedId);
  }
  for (const element of board.querySelectorAll("[data-for-card]")) {
    element.toggleAttribute("hidden", element.dataset.forCard !== pickedId);
  }
  for (const element of board.querySelectorAll("[data-for-any-card]")) {
    element.toggleAttribute("hidden", !pickedId);
  }
  document.dispatchEvent(new Event("board:changed"));
  rescueFocus();
}

// When the focused control leaves with the card it played, the keyboard goes on from the hand.
export function rescueFocus() {
  const focused = document.activeElement;
  const lost = focused === document.body || focused.matches(":disabled, [hidden], [hidden] *");
  if (!lost || !focusWasOnBoard) return;
  const next = document.querySelector("[data-autofocus]") ?? pickedCard() ?? document.querySelector("#hand button");
  next?.focus({ preventScroll: true });
}

document.addEventListener("focusin", (event) => {
  focusWasOnBoard = event.target.closest(".board") !== null;
});

document.addEventListener("click", async (event) => {
  const card = event.target.closest("[data-card]");
  if (card) {
    pick(card.dataset.card === pickedId ? "" : card.dataset.card);
    const byKeyboard = event.detail === 0;
    if (byKeyboard && pickedId) {
      document.querySelector(".board :is([data-for-card], [data-for-any-card])[tabindex]:not([hidden])")?.focus();
    }
  }
  const button = event.target.closest("[data-move]");
  // The second click of a double click would land on whatever the first one brought up.
  if (button && event.detail < 2) {
    const keepsCard = "keepsCard" in button.dataset;
    if ((await sendMove(JSON.parse(button.dataset.move))) && !keepsCard) pick("");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && pickedId) {
    pickedCard().focus();
    pick("");
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target.closest("#hand")) {
    const buttons = [...document.querySelectorAll("#hand button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
});

document.addEventListener("live:updated", redraw);
