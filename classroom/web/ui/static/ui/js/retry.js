// Loads the page again when one of its scripts or style sheets was lost on the way, as on crowded
// Wi-Fi. Adding the script again would not do: a browser remembers that a module failed.
// This is no module itself, so that it runs before any of them can fail.
{
  const WAITS_MS = [500, 2000, 5000, 15000, 30000];
  const UNREACHABLE_MS = 3000;
  // The count outlives a reload, so that a file which is truly missing does not reload for ever.
  const tries = history.state?.loadTries ?? 0;
  const remember = (loadTries) => history.replaceState({ ...history.state, loadTries }, "");
  let hasFailed = false;
  let hasTyped = false;

  // Reloading with the network still down would leave only the browser's own error page.
  const reloadOnceReachable = async (url) => {
    const reply = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!reply || reply.status >= 500) return setTimeout(reloadOnceReachable, UNREACHABLE_MS, url);
    if (hasTyped) return;
    remember(tries + 1);
    location.reload();
  };

  window.addEventListener("error", ({ target }) => {
    if (hasFailed || !target.matches?.("script, link[rel=stylesheet]")) return;
    hasFailed = true;
    if (tries < WAITS_MS.length) setTimeout(reloadOnceReachable, WAITS_MS[tries], target.src || target.href);
  }, true);

  // Do not reload once someone has typed in a form, unless it is on a child's page (.felt), which
  // is useless without its scripts.
  document.addEventListener("input", ({ target }) => (hasTyped ||= !target.closest(".felt")));
  window.addEventListener("load", () => tries && !hasFailed && remember(0));
}
