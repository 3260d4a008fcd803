// A change in the grid is not lost to a click on another tab.
const form = document.getElementById("settings");
const unsaved = document.getElementById("unsaved");
const warn = (event) => event.preventDefault();

form.addEventListener("change", () => {
  unsaved.hidden = false;
  window.addEventListener("beforeunload", warn);
});
form.addEventListener("submit", () => window.removeEventListener("beforeunload", warn));
