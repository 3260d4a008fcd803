// Moves a round on from the praise to the next screen, and keeps the focus on what to do.
const praise = () => document.querySelector("[data-pause]");
let pauseTimer;

function focusOnTask() {
  const screen = praise() ?? document.querySelector("[data-screen]");
  const task = screen.querySelector("[data-next], .question__typed") ?? screen.querySelector(".question__prompt");
  (task ?? screen).focus({ preventScroll: true });
}

function startPause() {
  clearTimeout(pauseTimer);
  const pause = Number(praise()?.dataset.pause);
  // Praise that was behind the teacher's cover has not been seen.
  if (pause) pauseTimer = setTimeout(() => (document.querySelector("#cover[open]") ? startPause() : showNext()), pause);
}

function showNext() {
  clearTimeout(pauseTimer);
  praise().remove();
  document.querySelector("[data-screen]").hidden = false;
  focusOnTask();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-next]")) return;
  // The second click of a double click would skip the card that the first one brought up.
  if (event.detail > 1) event.preventDefault();
  else if (praise()) showNext();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "round") return;
  // With this address, a reload shows the round's end again and does not start the next round.
  if (target.querySelector(".round-end")) history.replaceState(history.state, "", "?done");
  startPause();
  focusOnTask();
  scrollTo({ top: 0 });
});

focusOnTask();
