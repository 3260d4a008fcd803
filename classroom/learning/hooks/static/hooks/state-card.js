// The Listen button on a state's card. It shows only on a device that has a voice.
import { textOf } from "../accommodations/passages.js";
import { hasVoice, hush, say, whenVoicesChange } from "../accommodations/voice.js";

let reading;

const offer = () => document.documentElement.toggleAttribute("data-has-voice", hasVoice());

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-listen]")?.closest(".state-card");
  if (!card) return;
  reading = card;
  say(textOf(...card.querySelectorAll("[data-passage]")), () => (reading = undefined));
});

// The voice must not read out an answer over the question that follows the card.
new MutationObserver(() => {
  if (!reading || reading.getClientRects().length) return;
  reading = undefined;
  hush();
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });

window.addEventListener("pagehide", hush);
whenVoicesChange(offer);
offer();
