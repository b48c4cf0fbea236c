// Shows a simulation's result when its progress bar ends, unless that would take typing with it.

import { isOccupied } from "./reloading.js";

const edited = new Set();
const cardOf = (element) => element.closest?.("[data-simulation]");

document.addEventListener("input", ({ target }) => edited.add(target));

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && cardOf(event.target)) event.preventDefault();
});

// A whole page, such as "not found" or the login form, does not belong in the card.
document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (cardOf(target) && /^\s*<!doctype/i.test(detail.serverResponse)) detail.shouldSwap = false;
});

document.addEventListener("htmx:load", ({ target }) => {
  if (!target.matches("[data-progress]") || !target.querySelector("[data-ended]")) return;
  const selector = cardOf(target).dataset.simulation;
  const part = selector && document.querySelector(selector);
  if ([...edited].some((field) => (part || document).contains(field))) return;
  if (part) {
    htmx.ajax("GET", location.href, { source: part, target: part, select: selector, swap: "outerHTML" });
  } else if (!isOccupied()) {
    location.reload();
  }
});
