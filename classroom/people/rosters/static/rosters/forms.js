document.querySelector("[aria-invalid='true']")?.focus();
