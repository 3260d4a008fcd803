// Build the Country: the map and the two menus fill in one sentence, "Ohio touches Indiana".
import { pick, pickedCard } from "../tables/js/board.js";
import { moveFocusTo } from "../tables/js/focus.js";
import { keepThroughUpdates } from "../tables/js/keeping.js";
import { isMyTurn, sendMove } from "../tables/js/moves.js";

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

keepThroughUpdates("disabled", "#lay");
keepThroughUpdates("hidden", "#wild-state");
keepThroughUpdates("aria-selected", ".piece-label");
keepThroughUpdates("aria-activedescendant", "#map");

const chosen = { beside: "", "wild-state": "" };
const byId = (id) => document.getElementById(id);
const isWild = () => pickedCard()?.hasAttribute("data-wild") ?? false;

function redraw() {
  if (!document.querySelector(".board--neighbors")) return;
  for (const id of Object.keys(chosen)) {
    byId(id).value = chosen[id];
    chosen[id] = byId(id).value; // Empty if that state is no longer on offer.
    byId(id).value = chosen[id];
  }
  const fits = pickedCard()?.dataset.fits?.split(" ") ?? [];
  for (const piece of document.querySelectorAll(".piece")) {
    piece.classList.toggle("is-chosen", piece.dataset.state === chosen.beside);
    piece.classList.toggle("is-fit", fits.includes(piece.dataset.state));
  }
  for (const label of byId("labels").children) label.setAttribute("aria-selected", label.dataset.state === chosen.beside);
  if (chosen.beside) byId("map").setAttribute("aria-activedescendant", `label-${chosen.beside}`);
  else byId("map").removeAttribute("aria-activedescendant");
  byId("wild-state").hidden = !isWild();
  byId("lay").disabled = !isMyTurn() || !chosen.beside || (isWild() && !chosen["wild-state"]);
}

async function lay() {
  const move = { kind: "lay", card: pickedCard().dataset.card, beside: chosen.beside };
  if (isWild()) Object.assign(move, { kind: "wild", state: chosen["wild-state"] });
  if (await sendMove(move)) {
    chosen.beside = chosen["wild-state"] = "";
    pick("");
  }
}

// Find the nearest laid state in that direction. Sideways distance counts double.
function nextState(from, [across, down]) {
  const cost = ({ dataset }) => {
    const [dx, dy] = [dataset.x - from.dataset.x, dataset.y - from.dataset.y];
    const ahead = dx * across + dy * down;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * down + dy * across) : Infinity;
  };
  return [...byId("labels").children].reduce((best, label) => (cost(label) < cost(best) ? label : best), from);
}

// Typing a letter cycles through the laid states that begin with it.
function nextNamed(from, letter) {
  const named = [...byId("labels").children].filter((label) => label.getAttribute("aria-label").startsWith(letter.toUpperCase()));
  return named[(named.indexOf(from) + 1) % named.length];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.id !== "map" || event.altKey || event.ctrlKey || event.metaKey) return;
  const from = byId(`label-${chosen.beside}`);
  let to;
  if (key in HEADINGS) to = from ? nextState(from, HEADINGS[key]) : byId("labels").lastElementChild;
  else if (/^[a-z]$/i.test(key)) to = nextNamed(from, key);
  else if (key === "Enter" || key === " ") moveFocusTo(whatIsMissing());
  else return;
  event.preventDefault();
  chosen.beside = to?.dataset.state ?? chosen.beside;
  redraw();
});

function whatIsMissing() {
  if (!pickedCard()) return document.querySelector("#hand button");
  return byId(isWild() && !chosen["wild-state"] ? "wild-state" : "lay");
}

document.addEventListener("click", (event) => {
  const state = event.target.closest(".country [data-state]");
  if (state) {
    chosen.beside = state.dataset.state;
    redraw();
  }
  if (event.target.closest("#lay")) lay();
  const byKeyboard = event.detail === 0;
  if (byKeyboard && event.target.closest(".board--neighbors [data-card]") && pickedCard()) moveFocusTo(byId("map"));
});

document.addEventListener("change", ({ target }) => {
  if (Object.hasOwn(chosen, target.id)) {
    chosen[target.id] = target.value;
    redraw();
  }
});

document.addEventListener("board:changed", redraw);
