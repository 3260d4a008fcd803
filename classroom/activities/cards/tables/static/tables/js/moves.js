// Posting a move. Its effect comes back through the stream; a refusal comes as a notice.
import { request } from "../../ui/js/requests.js";

let sending = false;

export const currentBoard = () => document.querySelector(".board");
export const isMyTurn = () => document.querySelector(".turn--mine") !== null;

/** Resolves to whether the server took the move. If not, the half-made move should stay. */
export async function sendMove(move) {
  if (sending) return false;
  sending = true;
  const source = currentBoard();
  const values = { ...move, seen: document.getElementById("turn").dataset.seen };
  const taken = await request("POST", source.dataset.moveUrl, { source, values, swap: "none" });
  sending = false;
  return taken;
}
