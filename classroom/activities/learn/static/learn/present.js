// Steps through the cards with the arrow keys, or with a clicker, which sends PageUp and PageDown.
const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity, End: Infinity };

const slides = [...document.querySelectorAll("[data-slide]")];
// The address names the card, so that a reload stays on it.
let place = Math.max(slides.findIndex((slide) => `#${slide.dataset.slide}` === location.hash), 0);

let wanted, isSending;

function send(state) {
  const body = new URLSearchParams({ state, csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value });
  // A card that is lost on the way is mended by the next, and this page needs no server to go on.
  return fetch(document.getElementById("slides").dataset.show, { method: "POST", body, keepalive: true }).catch(() => {});
}

// One request at a time, so that the projector ends on the last card however fast the keys go.
async function tellTheProjector(state) {
  wanted = state;
  if (isSending) return;
  isSending = true;
  await send(state);
  isSending = false;
  if (wanted !== state) tellTheProjector(wanted);
}

function move(by) {
  place = Math.min(Math.max(place + by, 0), slides.length - 1);
  slides.forEach((slide, index) => (slide.hidden = index !== place));
  document.querySelector("[data-place]").textContent = place + 1;
  history.replaceState(history.state, "", `#${slides[place].dataset.slide}`);
  tellTheProjector(slides[place].dataset.slide);
}

document.addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move(MOVES[event.key]);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (button) move(Number(button.dataset.move));
});

window.addEventListener("pagehide", () => send((wanted = "")));
move(0);
