// A double click on a form marked data-once must not make two classes or two join requests.
const GAP_MS = 3000;

for (const form of document.querySelectorAll("form[data-once]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < GAP_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

document.querySelector("[aria-invalid='true']")?.focus();
