// Says at once that a file is too large, instead of after sending it.
for (const input of document.querySelectorAll("[data-max-bytes]")) {
  input.addEventListener("input", () => {
    const isTooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    if (isTooLarge) input.reportValidity();
  });
}
