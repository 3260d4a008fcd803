// The browser's own speech, one utterance at a time.
const RATE = 0.95;
const VOICES_WAIT_MS = 3000;
// Some voices never say that they have finished. None is as slow as this.
const SLOWEST_MS_A_LETTER = 200;

const speech = window.speechSynthesis;
const language = document.documentElement.lang.split("-")[0];
let current, giveUpTimer;

// A network voice would send the text, which has children's names in it, to a third party.
function localVoice() {
  const rank = (voice) => 2 * voice.default + /[-_](US|MX)/.test(voice.lang);
  const voices = speech?.getVoices().filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
  return voices?.sort((one, other) => rank(other) - rank(one))[0];
}

export const hasVoice = () => localVoice() !== undefined;

// Voices load late. Calls back when there is one, and once when it has waited long enough.
export function whenVoicesChange(callback) {
  speech?.addEventListener("voiceschanged", () => hasVoice() && callback());
  setTimeout(callback, VOICES_WAIT_MS);
}

// `done` gets the error's name, if there was one. It is not called after `hush`.
export function say(text, done) {
  hush();
  const utterance = (current = new SpeechSynthesisUtterance(text));
  const voice = localVoice();
  Object.assign(utterance, { voice, lang: voice.lang, rate: RATE });
  const finish = (event) => {
    if (current !== utterance) return;
    current = undefined;
    done(event?.error);
  };
  utterance.onend = utterance.onerror = finish;
  clearTimeout(giveUpTimer);
  giveUpTimer = setTimeout(() => {
    if (current === utterance) speech.cancel();
    finish();
  }, VOICES_WAIT_MS + text.length * SLOWEST_MS_A_LETTER);
  speech.speak(utterance);
}

export function hush() {
  if (!current) return;
  current = undefined;
  speech.cancel();
}
