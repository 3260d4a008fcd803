// The Clipboard API needs HTTPS, which a school's own network seldom has.
const link = document.querySelector("#link");
const copied = document.querySelector("#copied");

link.addEventListener("focus", () => link.select());
document.querySelector("#copy").addEventListener("click", () => {
  link.select();
  if (document.execCommand("copy")) copied.textContent = copied.dataset.text;
});
