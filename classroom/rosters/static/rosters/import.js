const { file, names } = document.querySelector("#source").elements;

// The preview is of one list: whichever was touched last.
file.addEventListener("input", () => {
  if (file.files.length) names.value = "";
});
names.addEventListener("input", () => {
  file.value = "";
  file.setCustomValidity("");
});

// The server would refuse as well, but the ticks would be lost.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "ticks") return;
  const fits = form.querySelectorAll(":checked").length <= Number(form.dataset.room);
  form.querySelector("#too-many").hidden = fits;
  if (!fits) event.preventDefault();
});
