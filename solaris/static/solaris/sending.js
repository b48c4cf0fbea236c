// Says so when a form fails or stalls, and offers to send it again. A resend is harmless: the
// form's key makes the server act once.

import { isOccupied } from "./reloading.js";

const AWAY = "The site is away for a moment. Sending again is safe.";
const STALL_MS = 5000;
const ABOUT_TO_TYPE_MS = 15000;
let searchTappedAt = 0;
let lastSent = null;
let stallTimer = null;
let typedSinceLoad = false;
let shownPath = location.pathname;

function report(text, canRetry) {
  const notice = document.querySelector("#send-trouble");
  notice.querySelector("p").textContent = text;
  notice.querySelector("[data-retry]").hidden = !canRetry;
  notice.hidden = !text;
}

const isForm = (event) => event.detail.requestConfig?.verb === "post";

document.addEventListener("submit", (event) => {
  lastSent = { form: event.target, button: event.submitter };
}, true);

document.addEventListener("focusin", ({ target }) => {
  if (target.type === "search") searchTappedAt = Date.now();
});

document.addEventListener("input", ({ target }) => {
  if (target.type !== "search") typedSinceLoad = true;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isForm(event)) {
    report("", false);
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => report("Still sending. The Wi-Fi may be slow.", true), STALL_MS);
  } else if (event.detail.elt.matches("[data-pulse]") && mustNotReload()) {
    event.preventDefault();
  }
});

// A page that reloaded itself would take typing with it.
function mustNotReload() {
  const searching = [...document.querySelectorAll("[type=search]")].some(
    (box) => box.value !== box.defaultValue,
  );
  const aboutToType = Date.now() - searchTappedAt < ABOUT_TO_TYPE_MS;
  return document.hidden || typedSinceLoad || searching || aboutToType || isOccupied();
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.elt.matches("[data-pulse]") && mustNotReload()) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (isForm(event)) clearTimeout(stallTimer);
});

// Past a rate limit, the reply is one sentence and no page.
const isTooOften = (xhr) => xhr.status === 429 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isTooOften(detail.xhr)) Object.assign(detail, { shouldSwap: false, isError: true });
});

for (const [name, text] of [
  ["htmx:sendError", "That did not get through. Check the Wi-Fi."],
  ["htmx:timeout", "The site did not answer. Sending again is safe."],
  ["htmx:responseError", "The site hit a fault. Sending again is safe."],
]) {
  document.addEventListener(name, (event) => {
    const { xhr } = event.detail;
    if (!isForm(event)) return;
    if (isTooOften(xhr)) report(xhr.responseText, true);
    else report(xhr.status === 503 ? AWAY : text, true);
  });
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (!isForm(event)) return;
  clearTimeout(stallTimer);
  typedSinceLoad = false;
  searchTappedAt = 0;
  const nextStepIsAbove = event.detail.xhr.status === 200 && lastSent?.form.matches(".then-top");
  if (location.pathname !== shownPath || nextStepIsAbove) scrollTo(0, 0);
  shownPath = location.pathname;
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-retry]") || !lastSent) return;
  const { form, button } = lastSent;
  htmx.trigger(form, "htmx:abort");
  form.requestSubmit(button);
});
