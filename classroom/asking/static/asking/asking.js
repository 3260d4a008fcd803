// Answering on the map, by pointer or keyboard, and ticking neighbors.
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function answerWith(spot) {
  const form = spot.closest("form");
  const button = form.querySelector("[data-map-answer]");
  button.value = spot.dataset.spot;
  button.click();
}

// The nearest state that way, where straying to the side counts double.
function nextSpot(from, [across, down]) {
  const cost = (spot) => {
    const dx = spot.dataset.x - from.dataset.x;
    const dy = spot.dataset.y - from.dataset.y;
    const ahead = dx * across + dy * down;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * down + dy * across) : Infinity;
  };
  const spots = [...from.parentNode.querySelectorAll("[data-spot]")];
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
}

document.addEventListener("click", (event) => {
  // The second click of a double click would answer the question that the first one brought up.
  if (event.detail > 1 && event.target.closest(".question :is(button, [data-spot])")) {
    event.preventDefault();
    return;
  }
  const spot = event.target.closest("[data-spot]");
  if (spot) answerWith(spot);
  const check = event.target.closest("[data-needs-tick]");
  if (check && !check.form.querySelector(":checked")) {
    event.preventDefault();
    check.form.querySelector("[type=checkbox]").focus({ focusVisible: true });
  }
});

document.addEventListener("keydown", (event) => {
  const spot = event.target.closest("[data-spot]");
  if (!spot) return;
  if (event.key in HEADINGS) {
    const next = nextSpot(spot, HEADINGS[event.key]);
    spot.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) answerWith(spot);
  } else return;
  event.preventDefault();
});
