// Gives the children's names the largest type at which the whole wall still fits on the screen.
const LARGEST_VMAX = 3;
const SMALLEST_VMAX = 1.1;
const STEP_VMAX = 0.1;

const root = document.documentElement;

function fit() {
  for (let size = LARGEST_VMAX; size > SMALLEST_VMAX; size -= STEP_VMAX) {
    root.style.setProperty("--name-size", `${size}vmax`);
    if (root.scrollHeight <= root.clientHeight) return;
  }
}

document.addEventListener("live:updated", fit);
document.fonts.addEventListener("loadingdone", fit);
window.addEventListener("resize", fit);
fit();
