// Shows the chosen game's options, and fills the fields in from the chosen preset.
const form = document.getElementById("plan");
const states = document.getElementById("states");
const stateBoxes = [...states.querySelectorAll("input")];
const isClassState = (box) => states.dataset.classStates.split(" ").includes(box.value);

function showOptions() {
  for (const option of form.querySelectorAll("[data-games]")) {
    option.hidden = !option.dataset.games.split(" ").includes(form.elements.game.value);
  }
}

function whichStates() {
  const isUntouched = stateBoxes.every((box) => box.checked === isClassState(box));
  if (isUntouched && form.elements.preset.value === "lesson") return "class";
  return stateBoxes.every((box) => box.checked === stateBoxes[0].checked) ? "all" : "picked";
}

function describeStates() {
  for (const note of states.querySelectorAll("[data-when]")) note.hidden = note.dataset.when !== whichStates();
}

function applyPreset(preset) {
  for (const input of form.querySelectorAll(`:is(input, select)[data-${preset}]`)) {
    if (input.type === "checkbox") input.checked = Boolean(input.dataset[preset]);
    else input.value = input.dataset[preset];
  }
  for (const box of stateBoxes) box.checked = preset === "lesson" && isClassState(box);
  stateBoxes[0].dispatchEvent(new Event("change", { bubbles: true }));
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "game") showOptions();
  if (target.name === "preset") applyPreset(target.value);
  describeStates();
});

showOptions();
describeStates();
