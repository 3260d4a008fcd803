// Stars and ribbons fall once. They only move, never blink, and clicks pass through them.
const FALL_MS = 1700;
const SPREAD_MS = 700;

const between = (low, high) => low + Math.random() * (high - low);

export async function celebrate(isBig) {
  // One answer can both finish a streak and win a prize. One shower does for both.
  if (document.querySelector(".confetti")) return;
  const shower = document.createElement("div");
  shower.className = "confetti";
  shower.setAttribute("aria-hidden", "true");
  document.body.append(shower);
  await Promise.allSettled(Array.from({ length: isBig ? 54 : 18 }, () => drop(shower)));
  shower.remove();
}

function drop(shower) {
  const piece = shower.appendChild(document.createElement("i"));
  piece.style.left = `${between(2, 98)}%`;
  const landed = `translate(${between(-8, 8)}vw, calc(100vh + 4rem)) rotate(${between(-400, 400)}deg)`;
  const timing = { duration: FALL_MS * between(0.8, 1.2), delay: between(0, SPREAD_MS), easing: "ease-in", fill: "forwards" };
  return piece.animate({ transform: ["none", landed] }, timing).finished;
}
