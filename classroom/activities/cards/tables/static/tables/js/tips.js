// Shows the turn's tip to a child who has not moved for half their time.
import { announce } from "./announcer.js";

const LONGEST_WAIT_SECONDS = 30;
let move, timer;

export function followTip() {
  // A guide has its own coach.
  const tip = document.querySelector("#coach") ? null : document.querySelector(".turn__tip");
  const now = tip && `${tip.closest("main").id} ${tip.closest("#turn").dataset.seen}`;
  if (now === move) return;
  move = now;
  clearTimeout(timer);
  document.body.classList.remove("is-stuck");
  if (!tip) return;
  const allowed = Number(document.getElementById("turn-timer")?.dataset.of);
  timer = setTimeout(showTip, 1000 * (allowed ? Math.min(allowed / 2, LONGEST_WAIT_SECONDS) : LONGEST_WAIT_SECONDS));
}

function showTip() {
  document.body.classList.add("is-stuck");
  announce(document.querySelector(".turn__tip"));
}

followTip();
