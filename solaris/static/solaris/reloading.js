// Whether a page may reload itself now, without undoing something that its user has begun.

// Forgotten in time, because a link to a download leaves the page where it is.
const LEAVING_MS = 20000;
let leftAt = 0;

addEventListener("beforeunload", () => (leftAt = Date.now()));

// Phones' Safari has no beforeunload.
addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target.closest("a[href]:not([href^='#'], [target], [download])");
  if (link && !defaultPrevented) leftAt = Date.now();
});

/** A reload would cancel a link or a form on its way, or take a refusal with it. */
export function isOccupied() {
  const busy = document.querySelector("form.htmx-request, .notice.bad:not([hidden])");
  return Boolean(busy) || Date.now() - leftAt < LEAVING_MS;
}
