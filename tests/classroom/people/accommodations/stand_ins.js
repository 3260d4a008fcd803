// Stands in for the browser's speech. An utterance lasts until the test calls `finishSpeaking`.
// With `needsGesture` it refuses until a click, as Chrome does. With `dropsSpeech` it ignores all
// speech until some comes during a gesture, as an iPad does.
window.said = [];
window.speaking = null;
window.refusals = 0;
window.voices ??= [
  { name: "cloud", lang: "en-US", localService: false, default: true },
  { name: "Spanish", lang: "es-MX", localService: true, default: false },
  { name: "English", lang: "en-GB", localService: true, default: false },
];
window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};

function end(handler, event) {
  const utterance = speaking;
  speaking = null;
  utterance?.[handler](event);
}

window.finishSpeaking = () => {
  while (speaking) end("onend", {});
  return said.splice(0);
};

Object.defineProperty(window, "speechSynthesis", {
  value: Object.assign(new EventTarget(), {
    getVoices: () => voices,
    cancel: () => end("onerror", { error: "interrupted" }),
    speak(utterance) {
      if (speaking) throw new Error("An utterance was queued behind another.");
      if (!utterance.voice.localService) throw new Error("A network voice was used.");
      if (window.event?.isTrusted && ["click", "keyup"].includes(event.type)) window.dropsSpeech = false;
      if (window.needsGesture || window.dropsSpeech) refusals += 1;
      if (window.needsGesture) return queueMicrotask(() => utterance.onerror({ error: "not-allowed" }));
      if (window.dropsSpeech) return;
      speaking = utterance;
      said.push(utterance.text);
      queueMicrotask(() => utterance.onstart?.());
    },
  }),
});
document.addEventListener("click", () => (window.needsGesture = false), { capture: true });

// Notes are played for real, and counted. So are showers of confetti.
window.notes = window.showers = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  notes += 1;
  start.call(this, at);
};
new MutationObserver((records) => {
  showers += records.filter((record) => record.addedNodes[0]?.className === "confetti").length;
}).observe(document, { subtree: true, childList: true });
