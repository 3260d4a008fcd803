// The atlas: its list of states, its address, and telling the server how long a state was in view.
// The map's taps and arrow keys are those of a map question.
import "../questions/questions.js";

const LIST_DELAY_MS = 400;
// The server records a look when it begins. One that lasts longer is recorded again at its end.
const LONG_LOOK_MS = 10000;

const page = document.getElementById("atlas-page");
const atlas = () => document.getElementById("atlas");
let recordedAt = Date.now();
let listTimer;

function endLook() {
  const fields = new FormData(atlas());
  if (page.hidden || !fields.get("state") || Date.now() - recordedAt < LONG_LOOK_MS) return;
  recordedAt = Date.now();
  fields.set("csrfmiddlewaretoken", page.querySelector("[name=csrfmiddlewaretoken]").value);
  navigator.sendBeacon(page.dataset.seenUrl, new URLSearchParams(fields));
}

// So that a reload opens the same state, or follows the lesson if a step has started meanwhile.
const keepAddress = () => history.replaceState(history.state, "", atlas().dataset.address);

// The arrow keys change a closed list at each press, so wait until they stop.
page.addEventListener("change", ({ target }) => {
  clearTimeout(listTimer);
  listTimer = setTimeout(() => {
    const button = atlas().querySelector("[data-map-answer]");
    button.value = target.value;
    button.click();
  }, LIST_DELAY_MS);
});

page.addEventListener("htmx:configRequest", ({ detail }) => {
  // A state outside the class's set would keep the map zoomed out.
  if (detail.triggeringEvent?.submitter?.id === "zoom-set" && !page.querySelector(".is-studied[aria-current]")) {
    detail.parameters.state = "";
  }
  endLook();
});

page.addEventListener("htmx:afterSettle", () => {
  recordedAt = Date.now();
  keepAddress();
  // A neighbor's button is gone once it is pressed, or names another state.
  if (document.activeElement.matches("body, .atlas__link")) page.querySelector(".atlas__side").focus({ preventScroll: true });
});

// A hidden tab hears nothing from the lesson, and a quiz may begin meanwhile. So the atlas stays
// blank until the server has answered the live region's next fetch without sending the child away.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  endLook();
  page.hidden = true;
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "live" && !document.hidden) page.hidden = false;
});

window.addEventListener("blur", endLook);
window.addEventListener("pagehide", endLook);
page.hidden = document.hidden;
keepAddress();
