// A form marked data-slow says that it is working, and is sent only once.
for (const form of document.querySelectorAll("form[data-slow]")) {
  const status = form.querySelector("[data-working]");
  const offer = status.textContent;
  const show = (working) => {
    status.textContent = working ? status.dataset.working : offer;
    form.querySelector("button").disabled = working;
  };
  form.addEventListener("submit", () => show(true));
  // Going back restores the page as it was left.
  window.addEventListener("pageshow", () => show(false));
}
