// Counts down each [data-ms-left] from the moment that its value arrived.
const HURRY_SECONDS = 10;
const arrivals = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-ms-left]")) {
    const sent = clock.dataset.msLeft;
    // An update empties the element, even if it brings the same value again.
    if (arrivals.get(clock)?.sent !== sent || !clock.textContent) {
      arrivals.set(clock, { sent, endsAt: Date.now() + Number(sent) });
    }
    const msLeft = "stopped" in clock.dataset ? Number(sent) : arrivals.get(clock).endsAt - Date.now();
    const left = Math.max(0, msLeft / 1000);
    const seconds = Math.ceil(left);
    const isTurnTimer = "of" in clock.dataset;
    const text = isTurnTimer ? `${seconds}` : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("is-low", seconds <= HURRY_SECONDS);
    if (isTurnTimer) clock.style.setProperty("--left", left / Number(clock.dataset.of));
  }
}

document.addEventListener("live:updated", tick);
setInterval(tick, 250);
tick();
