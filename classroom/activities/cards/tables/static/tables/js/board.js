// The picked card lives here and not in the page, so that an update cannot lose it.
// "board:changed" fires on the document whenever the pick or the page has changed.
import { announceNews } from "./announcer.js";
import { followResult, followTurn, moveFocusTo, rescueFocus } from "./focus.js";
import { keepThroughUpdates } from "./keeping.js";
import { currentBoard, sendMove } from "./moves.js";
import { followTip } from "./tips.js";

let pickedId = "";

keepThroughUpdates("hidden", "[data-for-card], [data-for-any-card]");
keepThroughUpdates("aria-pressed", ".arena *");
keepThroughUpdates("data-settled", ".board *");

// Play each entrance animation only once. Moving or showing the element again would replay it.
for (const name of ["animationend", "animationcancel"]) {
  document.addEventListener(name, ({ target }) => {
    if (target.matches(".arena *, .story__line")) target.toggleAttribute("data-settled", true);
  });
}

export const pickedCard = () => document.querySelector(`[data-card="${CSS.escape(pickedId)}"]`);

export function pick(id) {
  pickedId = id;
  redraw();
  rescueFocus();
}

function redraw() {
  const board = currentBoard();
  if (!pickedCard()) pickedId = "";
  if (!board) return;
  board.toggleAttribute("data-picked", pickedId !== "");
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
}

// On a phone the hand is a long way below what a card can do.
function bringUpChoices(byKeyboard) {
  const panel = document.querySelector(".board :is([data-for-card], [data-for-any-card])[tabindex]:not([hidden])");
  if (byKeyboard) moveFocusTo(panel);
  if (document.documentElement.scrollHeight <= innerHeight) return;
  for (const part of [document.getElementById("table"), panel]) part?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", async (event) => {
  const card = event.target.closest("[data-card]");
  if (card) {
    pick(card.dataset.card === pickedId ? "" : card.dataset.card);
    if (pickedId) bringUpChoices(event.detail === 0);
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
});

document.addEventListener("live:updated", () => {
  redraw();
  followTurn();
  followResult();
  followTip();
  announceNews();
});
