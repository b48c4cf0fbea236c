// Says so while a page's polls and searches fail, as it would otherwise look up to date.

const STALE = "The site is not answering. What you see may be out of date.";
const MISSES_TO_WARN = 2;
let misses = 0;

function warn(text) {
  const notice = document.querySelector("#stale");
  if (!notice || notice.textContent === text) return;
  notice.textContent = text;
  notice.hidden = !text;
}

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail: { requestConfig } }) => {
    if (requestConfig?.verb !== "get") return;
    misses += 1;
    // One lost poll is routine, but whoever typed is waiting for the answer.
    if (misses >= MISSES_TO_WARN || requestConfig.triggeringEvent?.type === "input") warn(STALE);
  });
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status >= 400) return;
  misses = 0;
  warn("");
});
