// "How to play": the table's rules in a dialog, fetched when they are asked for.
import { currentBoard, isMyTurn } from "../tables/js/moves.js";
import { request } from "../ui/js/requests.js";

const dialog = document.getElementById("rules-dialog");
const opener = () => document.querySelector("[data-rules-url]");
let shownUrl = "";

function keepUp() {
  if (!dialog.open) return;
  if (!currentBoard() || opener()?.dataset.rulesUrl !== shownUrl) dialog.close();
  else dialog.querySelector(".rules-turn").hidden = !dialog.classList.toggle("is-my-turn", isMyTurn());
}

document.addEventListener("click", async ({ target }) => {
  const url = target.closest("[data-rules-url]")?.dataset.rulesUrl;
  if (!url) return;
  if (url !== shownUrl && !(await request("GET", url, { source: dialog, target: dialog, swap: "innerHTML" }))) return;
  shownUrl = url;
  dialog.showModal();
  keepUp();
});

// Escape here must not also put down the card that is picked on the board.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
document.addEventListener("live:updated", keepUp);
