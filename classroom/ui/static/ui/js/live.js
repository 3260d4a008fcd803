// Keeps the page's #live region current from one event stream. See classroom/live/publish.py.
// "live:updated" fires on the document after every change.
import { request } from "./requests.js";

const FETCH_GAP_MS = 1000;
const RETRY_MS = 1500;
const SILENCE_MS = 40000; // The server pings every 15 s.
const BANNER_DELAY_MS = 2500;

const region = () => document.getElementById("live");
const banner = document.getElementById("offline");
let source, retryTimer, silenceTimer, bannerTimer;
let fetching = false;
let fetchAgain = false;

export function startLive() {
  if (!region()) return;
  // A browser allows six connections to a host, so a hidden tab gives its own back.
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("pagehide", disconnect);
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  connect();
}

function connect() {
  disconnect();
  if (document.hidden) return;
  source = new EventSource(region().dataset.stream);
  source.onerror = recover;
  listen("ping", () => {});
  listen("fragments", swapFragments);
  listen("refresh", fetchRegion);
  listen("restart", restart);
  silenceTimer = setTimeout(recover, SILENCE_MS);
}

function disconnect() {
  source?.close();
  source = undefined;
  clearTimeout(retryTimer);
  clearTimeout(silenceTimer);
}

function listen(name, handle) {
  source.addEventListener(name, (event) => {
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(recover, SILENCE_MS);
    handle(event.data);
  });
}

function recover() {
  disconnect();
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_DELAY_MS);
  retryTimer = setTimeout(restart, RETRY_MS * (0.5 + Math.random()));
}

function restart() {
  disconnect();
  fetchRegion();
}

function swapFragments(html) {
  htmx.swap(region(), html, { swapStyle: "none", settleDelay: 0 }, { contextElement: region() });
  announceUpdate();
}

// A burst of changes costs one request now and one after the gap.
async function fetchRegion() {
  fetchAgain = fetching;
  if (fetching) return;
  fetching = true;
  const options = { source: region(), target: region(), select: "#live", swap: "morph" };
  const succeeded = await request("GET", region().dataset.page, options);
  announceUpdate();
  if (!succeeded) recover();
  else if (source ? !source.url.endsWith(region().dataset.stream) : !fetchAgain) connect();
  setTimeout(() => {
    fetching = false;
    if (fetchAgain) fetchRegion();
  }, FETCH_GAP_MS);
}

// The page's subject is gone, which no retry will mend. The server says so.
document.addEventListener("htmx:responseError", ({ target, detail }) => {
  if (target.id === "live" && [403, 404].includes(detail.xhr.status)) location.assign(region().dataset.page);
});

function announceUpdate() {
  document.dispatchEvent(new Event("live:updated"));
}
