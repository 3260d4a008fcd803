// A new question replaces the button that had the focus, so give the focus a new place.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "sheet") return;
  const sheet = event.target;
  (sheet.querySelector("[autofocus]") ?? sheet.querySelector("[tabindex='-1']")).focus();
  // A status that arrives together with its element is not read out.
  document.getElementById("said").textContent = sheet.querySelector(".quiz-note")?.textContent ?? "";
});
