// Made in the USA: pick a card, read what it costs, then press its space or its button.
// A wild takes one more step, since its cost depends on the space.
import { pick, pickedCard } from "../tables/js/board.js";
import { moveFocusTo } from "../tables/js/focus.js";
import { keepThroughUpdates } from "../tables/js/keeping.js";
import { sendMove } from "../tables/js/moves.js";

let wildSpaceId = "";
let closedRecapId = "";

keepThroughUpdates("hidden", ".space, .recap, #idle, #for-wild, #for-wild *");
keepThroughUpdates("tabindex", ".space");

const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const words = (text) => text.split(" ").filter(Boolean);
const wildIsPicked = () => pickedCard()?.hasAttribute("data-wild") ?? false;

function takesPickedCard(space) {
  if (wildIsPicked()) return space.dataset.suits !== "";
  return words(space.dataset.fits).includes(pickedCard()?.dataset.card);
}

function redraw() {
  if (!document.querySelector(".board--made-in-the-usa")) {
    closedRecapId = "";
    return;
  }
  if (!wildIsPicked() || !byId(wildSpaceId)) wildSpaceId = "";
  for (const space of all(".space")) {
    const lit = takesPickedCard(space);
    space.hidden = !lit && (wildIsPicked() || space.dataset.fits === "");
    space.tabIndex = lit ? 0 : -1;
    space.classList.toggle("is-lit", lit);
    space.classList.toggle("is-chosen", space.id === wildSpaceId);
  }
  if (byId("for-wild")) redrawWild(byId(wildSpaceId));
  byId("idle").hidden = all("div.usa-bar__choice:not([hidden])").length > 0;
  const recap = document.querySelector(".recap");
  if (recap) recap.hidden = recap.id === closedRecapId;
  byId("table").inert = recap?.hidden === false;
}

function redrawWild(space) {
  byId("for-wild").hidden = !wildIsPicked();
  const cost = space?.classList.contains("space--off") ? "off" : "on";
  for (const line of all("[data-step]")) line.hidden = line.dataset.step !== (space ? cost : "pick");
  const suits = words(space?.dataset.suits ?? "");
  for (const button of all("#for-wild [data-suit]")) button.hidden = !suits.includes(button.dataset.suit);
}

async function lay(kind, space, more = {}) {
  const [column, row] = space.id.replace("space", "").split("_");
  if (await sendMove({ kind, card: pickedCard().dataset.card, column, row, ...more })) pick("");
}

function pressSpace(space, isSecondClick) {
  if (!takesPickedCard(space)) return pick(words(space.dataset.fits)[0]);
  if (!wildIsPicked()) return isSecondClick || lay("lay", space);
  wildSpaceId = space.id;
  redraw();
  document.querySelector("#for-wild [data-suit]:not([hidden])").focus();
}

function closeRecap() {
  closedRecapId = document.querySelector(".recap")?.id ?? closedRecapId;
  redraw();
}

document.addEventListener("click", ({ target, detail }) => {
  if (!target.closest(".board--made-in-the-usa")) return;
  if (target.closest("#close-recap, [data-card], [data-move]")) closeRecap();
  if (target.closest("#close-recap")) moveFocusTo(document.querySelector("[data-autofocus]") ?? byId("hand").firstElementChild);
  if (target.closest(".space")) pressSpace(target.closest(".space"), detail > 1);
  const suit = target.closest("#for-wild [data-suit]")?.dataset.suit;
  if (suit && detail < 2) lay("wild", byId(wildSpaceId), { suit });
  const byKeyboard = detail === 0;
  if (byKeyboard && target.closest("[data-wild]")) document.querySelector(".space.is-lit")?.focus();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step && event.target.matches(".space.is-lit")) {
    const spaces = [...all(".space.is-lit")];
    spaces.at((spaces.indexOf(event.target) + step) % spaces.length).focus();
    event.preventDefault();
  }
});

document.addEventListener("board:changed", redraw);
redraw();
