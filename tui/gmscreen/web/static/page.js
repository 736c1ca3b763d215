// Fills the page with the parts that the console sends, and keeps the chosen sheet open.
import { follow } from "./link.js";
import { MapView } from "./map.js";

const byId = (id) => document.getElementById(id);
const map = new MapView(byId("map"), byId("fit"), byId("named"));
const held = {};
// The choice is kept in the address, so that it survives a reload and can be bookmarked.
let chosen = new URLSearchParams(location.hash.slice(1)).get("hero");

function choose(hero) {
  chosen = hero === chosen ? null : hero;
  const fragment = chosen === null ? "" : `#${new URLSearchParams({ hero: chosen })}`;
  history.replaceState(null, "", location.pathname + fragment);
  showChosen();
  document.querySelector(".sheet:not([hidden]) header")?.scrollIntoView({ block: "nearest" });
}

function showChosen() {
  for (const element of document.querySelectorAll("[data-hero]")) {
    element.hidden = element.dataset.hero !== chosen;
  }
  for (const button of byId("party").children) {
    button.setAttribute("aria-pressed", button.dataset.choose === chosen);
  }
  document.body.classList.toggle("reading", !!document.querySelector(".sheet:not([hidden])"));
}

function fill(parts) {
  for (const [name, html] of Object.entries(parts)) {
    if (html === held[name]) continue;
    held[name] = html;
    byId(name).innerHTML = html;
    if (name !== "map") continue;
    document.body.classList.toggle("exploring", html !== "");
    map.redrawn();
  }
  document.body.classList.toggle("shopping", held.armoury !== "");
  document.title = byId("heading").textContent;
  showChosen();
}

function tell(trouble) {
  byId("link").textContent = trouble;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-choose]");
  if (button) choose(button.dataset.choose);
});

follow(fill, tell);
