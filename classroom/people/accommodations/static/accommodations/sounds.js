// Short tunes, as semitones above the A at 440 Hz. A wrong answer is low and soft, not a buzzer.
const TUNES = {
  turn: { notes: [10, 10, 15], gap: 0.11 },
  right: { notes: [7, 15], gap: 0.09 },
  wrong: { notes: [-5, -9], gap: 0.16 },
  capture: { notes: [3, 7, 10, 15], gap: 0.06 },
  streak: { notes: [7, 10, 15, 19, 22], gap: 0.07 },
  win: { notes: [-2, 3, 7, 10, 7, 10, 15], gap: 0.13 },
};
const VOLUME = 0.15;
const RING_SECONDS = 0.28;
const LATE_MS = 500;

let audio;

// Safari starts sound only when it is asked to during a gesture.
export const wakeAudio = () => (audio ??= new AudioContext()).resume();

export async function playSounds(names) {
  // A browser holds sound back until the first gesture. What it held is stale by then.
  const asked = performance.now();
  await wakeAudio();
  if (performance.now() - asked > LATE_MS) return;
  let at = audio.currentTime;
  for (const { notes, gap } of names.map((name) => TUNES[name])) {
    for (const note of notes) ring(note, (at += gap));
    at += RING_SECONDS;
  }
}

function ring(note, at) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (note / 12) });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.01).exponentialRampToValueAtTime(0.001, at + RING_SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + RING_SECONDS);
}
