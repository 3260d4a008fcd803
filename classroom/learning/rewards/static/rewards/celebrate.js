// Confetti, once, when a new card or character appears on the page.
import { celebrate } from "../accommodations/confetti.js";
import { isOutOfSight, watchPage } from "../accommodations/watch.js";

const celebrated = new Set();
const isStill = () => "noMotion" in document.documentElement.dataset || matchMedia("(prefers-reduced-motion: reduce)").matches;

watchPage(() => {
  if (isOutOfSight()) return;
  const shown = [...document.querySelectorAll("[data-celebrate]")];
  const fresh = shown.filter((gain) => !celebrated.has(gain.dataset.celebrate));
  for (const gain of fresh) celebrated.add(gain.dataset.celebrate);
  if (fresh.length && !isStill()) celebrate(fresh.some((gain) => !gain.matches(".gain--small")));
});
