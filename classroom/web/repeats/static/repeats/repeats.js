// Gives each post a key, by which the server knows a repeat. See classroom/web/repeats/fingerprints.py.
const RESEND_MS = 3000;
const DOUBLE_CLICK_MS = 1000;

// crypto.randomUUID needs HTTPS.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const describe = (url, fields) => `${url}?${new URLSearchParams(fields)}`;

// Back fetches the page anew, so its key is kept in the browser's history.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const pageKey = (!isNewVisit && history.state?.formKey) || newKey();
let submitted;

// On the window, so that it runs after every listener that may cancel the form.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (!form.elements.form_key) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "form_key", value: pageKey }));
  }
  history.replaceState({ ...history.state, formKey: pageKey }, "");

  // Block the repeat here if possible. On the server it would occupy a thread until the first post
  // is done.
  const what = describe(form.getAttribute("action"), new FormData(form, event.submitter));
  const isRepeat = submitted?.what === what && submitted.button === event.submitter;
  if (isRepeat && event.timeStamp - submitted.at < RESEND_MS) event.preventDefault();
  else submitted = { what, button: event.submitter, at: event.timeStamp };
});

// An htmx page may post the same thing again on purpose. So a post reuses the previous key only if
// it is identical, and the previous post is unanswered or was answered a moment ago.
let posted;
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post" || detail.elt.dataset.moveUrl) return;
  const what = describe(detail.path, detail.formData);
  if (posted?.what !== what || performance.now() > posted.until) posted = { what, key: newKey(), until: Infinity };
  detail.headers["X-Form-Key"] = posted.key;
});
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (posted && detail.requestConfig.headers["X-Form-Key"] === posted.key) posted.until = performance.now() + DOUBLE_CLICK_MS;
});

// A quick server answers between the two clicks of a double click. The second would then land on
// whichever button has taken the place of the first, such as the next child's Remove.
window.addEventListener(
  "click",
  (event) => {
    const button = event.detail > 1 && event.target.closest("button");
    const posts = button && (button.matches("[hx-post]") || (button.type === "submit" && button.form?.matches("[method=post]")));
    if (!posts) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
