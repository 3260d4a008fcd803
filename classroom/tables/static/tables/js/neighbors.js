// Build the Country: the map and the two menus fill in one sentence, "Ohio touches Indiana".
import { pick, pickedCard } from "./board.js";
import { isMyTurn, sendMove } from "./moves.js";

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

document.addEventListener("click", (event) => {
  const state = event.target.closest(".country [data-state]");
  if (state) {
    chosen.beside = state.dataset.state;
    redraw();
  }
  if (event.target.closest("#lay")) lay();
});

document.addEventListener("change", ({ target }) => {
  if (Object.hasOwn(chosen, target.id)) {
    chosen[target.id] = target.value;
    redraw();
  }
});

document.addEventListener("board:changed", redraw);
