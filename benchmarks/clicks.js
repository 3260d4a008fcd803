// Watches a board for clicks.py. `watch.take()` returns what has happened since it was last called.
() => {
  const FRAME = ["#seats", ".turn__banner", "#table", "#hand", ".side"];
  const fresh = () => ({ click_ms: 0, shift: 0, moved_px: 0, redrawn: [] });
  const corners = () => FRAME.map((part) => document.querySelector(part)?.getBoundingClientRect());
  const animated = new WeakSet();
  let seen = fresh();
  let before = corners();

  const notePerformance = (entries) => {
    for (const entry of entries) {
      if (entry.entryType === "layout-shift") seen.shift += entry.value;
      else if (entry.interactionId) seen.click_ms = Math.max(seen.click_ms, entry.duration);
    }
  };
  const timings = new PerformanceObserver((list) => notePerformance(list.getEntries()));
  timings.observe({ type: "event", durationThreshold: 16 });
  timings.observe({ type: "layout-shift" });

  // An element that is thrown away and made again flickers, as does one that is dealt twice.
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.removedNodes])) {
      if (node.id && !node.isConnected && document.getElementById(node.id)) seen.redrawn.push(node.id);
    }
  }).observe(document.querySelector(".arena"), { childList: true, subtree: true });
  document.addEventListener("animationstart", ({ target }) => {
    if (!target.closest(".arena")) return;
    if (animated.has(target) && target.id) seen.redrawn.push(target.id);
    animated.add(target);
  });

  document.addEventListener("board:changed", () => requestAnimationFrame(() => {
    const now = corners();
    const moves = now.map((box, i) => (box && before[i] ? Math.hypot(box.x - before[i].x, box.y - before[i].y) : 0));
    seen.moved_px = Math.max(seen.moved_px, ...moves);
    before = now;
  }));

  window.watch = {
    take() {
      notePerformance(timings.takeRecords());
      const taken = seen;
      seen = fresh();
      return taken;
    },
  };
}
