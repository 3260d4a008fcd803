// htmx reads its settings only when the page's last script has run. A swap before then would go by
// its defaults, which strip a board of every fragment.
export const pageReady = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

/** Sends a request through htmx, and resolves to whether the server took it. Never rejects. */
export async function request(verb, url, options) {
  await pageReady;
  const { source } = options;
  let succeeded = false;
  const note = (event) => {
    if (event.target === source) succeeded = event.detail.successful === true;
  };
  source.addEventListener("htmx:afterRequest", note);
  await htmx.ajax(verb, url, options).catch(() => {});
  source.removeEventListener("htmx:afterRequest", note);
  return succeeded;
}
