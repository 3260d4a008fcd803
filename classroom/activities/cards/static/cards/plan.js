// Shows the chosen game's options, and fills the fields in from the chosen preset.
const form = document.getElementById("plan");

function showOptions() {
  for (const option of form.querySelectorAll("[data-games]")) {
    option.hidden = !option.dataset.games.split(" ").includes(form.elements.game.value);
  }
}

function applyPreset(preset) {
  for (const input of form.querySelectorAll(`input[data-${preset}]`)) {
    if (input.type === "checkbox") input.checked = Boolean(input.dataset[preset]);
    else input.value = input.dataset[preset];
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "game") showOptions();
  if (target.name === "preset") applyPreset(target.value);
});

showOptions();
