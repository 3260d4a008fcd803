const SHOWN_MS = 7000;
const notice = document.getElementById("notice");
let timer;

export function showNotice(text = notice.dataset.unsent) {
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideNotice, SHOWN_MS);
}

export function hideNotice() {
  notice.hidden = true;
}
