// A double click must not make two quizzes.
const PAUSE_MS = 3000;
let sentAt = -Infinity;

document.querySelector("form[data-once]").addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PAUSE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
