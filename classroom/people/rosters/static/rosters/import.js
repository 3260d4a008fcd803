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
  const joining = form.querySelectorAll("input:checked, option[data-joins]:checked");
  const fits = joining.length <= Number(form.dataset.room);
  form.querySelector("#too-many").hidden = fits;
  if (!fits) event.preventDefault();
});

// A class that moves up a year together would otherwise need an answer for each child.
document.addEventListener("click", (event) => {
  const answer = event.target.dataset?.answerAll;
  if (!answer) return;
  for (const select of document.querySelectorAll("#returning select:invalid")) {
    const options = select.querySelectorAll(`[data-joins="${answer}"]`);
    if (options.length === 1) options[0].selected = true;
  }
});
