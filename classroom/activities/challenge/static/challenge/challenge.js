// A run of the map challenge: its clock, its sounds, and what a screen reader hears.
// The map's taps and arrow keys are those of a map question.
import { playSounds } from "../accommodations/sounds.js";
import { find, isOutOfSight } from "../accommodations/watch.js";
import "../questions/questions.js";

const TICK_MS = 100;
const DOUBLE_TAP_MS = 500;
const FOUND = ".is-first-try, .is-second-try, .is-was-shown";

const page = find("#challenge-page");
// The time spent on the next tap. It stands still during a pause and while a reply is on its way.
let thinkingMs = 0;
let tickedAt = performance.now();
let newsId = find("[data-news]")?.id;

function tick() {
  const [form, clock, now] = [find("#challenge"), find("#challenge-clock"), performance.now()];
  if (form && !isOutOfSight() && !form.matches(".htmx-request")) {
    thinkingMs = Math.min(thinkingMs + now - tickedAt, Number(form.dataset.longestTap));
  }
  tickedAt = now;
  if (!clock) return;
  const seconds = Math.floor((Number(clock.dataset.ms) + thinkingMs) / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function announce(sound) {
  const passages = [...page.querySelectorAll("[data-passage]")];
  find("#challenge-said").textContent = passages.map((each) => each.textContent).join(" ");
  if (sound && "sound" in document.documentElement.dataset) playSounds([sound]);
}

function nameIfFound(spot) {
  if (!spot?.matches(FOUND) || thinkingMs < DOUBLE_TAP_MS) return;
  const note = find("#already-found");
  note.textContent = `${note.dataset.text} ${spot.getAttribute("aria-label")}`;
}

// A state that cannot be the answer is not worth a request, which would hold up the next tap.
for (const type of ["click", "keydown"]) {
  page.addEventListener(type, (event) => {
    const isPress = type === "click" || event.key === "Enter" || event.key === " ";
    if (!isPress || !event.target.closest("[aria-disabled=true]")) return;
    event.preventDefault();
    event.stopPropagation();
    nameIfFound(event.target.closest("[data-spot]"));
  });
}

// From outside the map, any arrow enters it.
document.addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || event.altKey || event.target.closest("[data-spot]")) return;
  const stop = find("[data-spot][tabindex='0']");
  if (stop) event.preventDefault();
  stop?.focus();
});

page.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.milliseconds = Math.round(thinkingMs);
});

// Not an htmx event: the last reply replaces the form, and its events never reach the document.
new MutationObserver(() => {
  const news = find("[data-news]");
  if (news?.id === newsId) return;
  [newsId, thinkingMs] = [news?.id, 0];
  tick();
  announce(news ? news.dataset.news : find("[data-celebrate]") ? "win" : "capture");
  if (!news) find(".challenge__verdict").focus({ preventScroll: true });
}).observe(page, { subtree: true, childList: true, attributeFilter: ["id"] });

// Timers are slow in a hidden tab, so its last stretch must not be counted when it comes back.
document.addEventListener("visibilitychange", () => (tickedAt = performance.now()));
setInterval(tick, TICK_MS);
find(".challenge__prompt")?.focus({ preventScroll: true });
