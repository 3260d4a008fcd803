// Answering a question by pointer or keyboard, and announcing the feedback to screen readers.
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CHOICES = "[data-spot], button.option, .option input";

function answerWith(spot) {
  const form = spot.closest("form");
  const button = form.querySelector("[data-map-answer]");
  button.value = spot.dataset.spot;
  button.click();
}

function placeOf(choice) {
  return choice.matches("[data-spot]") ? choice.dataset : choice.closest(".option").getBoundingClientRect();
}

// The nearest choice in the arrow's direction. Sideways distance counts extra, so Florida is reachable.
function nextChoice(choices, from, [across, down]) {
  const cost = (choice) => {
    const dx = placeOf(choice).x - placeOf(from).x;
    const dy = placeOf(choice).y - placeOf(from).y;
    const ahead = dx * across + dy * down;
    const aside = Math.abs(dx * down + dy * across);
    return aside < 3 * ahead ? ahead + (2 * aside ** 2) / ahead : Infinity;
  };
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best), from);
}

// From the prompt, any arrow key moves to the choices. The whole map is a single tab stop.
function steer(event) {
  const from = event.target;
  const choices = [...from.closest("form").querySelectorAll(CHOICES)];
  const next = choices.includes(from)
    ? nextChoice(choices, from, HEADINGS[event.key])
    : choices.find((choice) => choice.tabIndex === 0);
  if (!next) return;
  event.preventDefault();
  if (from.matches("[data-spot]")) {
    from.tabIndex = -1;
    next.tabIndex = 0;
  }
  next.focus();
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
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key in HEADINGS && target.matches(`${CHOICES}, .question__prompt`)) steer(event);
  if (key !== "Enter" && key !== " ") return;
  // A key that is still held from the answer would skip the feedback.
  if (event.repeat && target.matches(`${CHOICES}, [data-next]`)) event.preventDefault();
  else if (target.matches("[data-spot]")) {
    event.preventDefault();
    answerWith(target);
  }
});

// A small or zoomed screen follows the focus from a question to its feedback and on.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".practice :is(.question__prompt, .question__typed, [data-feedback], [data-next])")) {
    target.scrollIntoView({ block: "nearest" });
  }
});

// Screen readers ignore a live region that has just been added, so copy its text to an existing one.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const said = document.getElementById("said");
  if (said?.parentNode !== target.parentNode) return;
  const lines = [...target.querySelectorAll("[data-spoken]")].filter((line) => !line.closest("li"));
  said.replaceChildren(...lines.map((line) => `${line.textContent.trim()} `));
});
