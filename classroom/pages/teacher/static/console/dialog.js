// A child's name opens a dialog over the console, which stays live behind it.
const dialog = document.getElementById("child-dialog");

dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
dialog.addEventListener("click", (event) => {
  if (!event.target.closest("[data-closes-dialog]")) return;
  event.preventDefault();
  dialog.close();
});
