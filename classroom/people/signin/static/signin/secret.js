// Collects the secret by tap, click or number key. Only how many were picked ever shows.
const form = document.getElementById("secret");
const progress = document.getElementById("secret-progress");
const wait = document.getElementById("secret-wait");
const slots = [...form.querySelectorAll(".secret__slot")];
const pictures = [...form.querySelectorAll(".picture")];
const picked = [];

function pick(number) {
  // No secret repeats a picture, so a repeat is a double tap.
  if (picked.length === slots.length || picked.includes(number)) return;
  picked.push(number);
  show();
  if (picked.length < slots.length) return;
  form.elements.secret.value = picked.join("");
  form.submit();
}

function undo() {
  picked.pop();
  show();
}

function show() {
  slots.forEach((slot, index) => slot.classList.toggle("is-filled", index < picked.length));
  progress.textContent = (slots[picked.length - 1] ?? progress).dataset.said;
}

for (const picture of pictures) picture.addEventListener("click", () => pick(picture.value));
document.getElementById("secret-undo").addEventListener("click", undo);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Backspace") undo();
  else if (pictures.some((picture) => picture.value === event.key)) pick(event.key);
});

window.addEventListener("pageshow", (event) => event.persisted && location.replace(location.href));

if (wait) setTimeout(() => (wait.textContent = wait.dataset.over), wait.dataset.seconds * 1000);
