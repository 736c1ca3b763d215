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
  const changed = Object.keys(parts).filter((name) => parts[name] !== held[name]);
  for (const name of changed) {
    held[name] = parts[name];
    byId(name).innerHTML = parts[name];
  }
  document.body.classList.toggle("exploring", held.map !== "");
  document.body.classList.toggle("shopping", held.armoury !== "");
  document.title = byId("heading").textContent;
  showChosen();
  if (changed.includes("map") || changed.includes("heading")) map.redrawn(held.heading);
  if (changed.includes("news") || changed.includes("shown")) announce(changed);
}

// What the GM showed goes first until play moves on. Someone deep in the story is left there.
function announce(changed) {
  byId("shown").classList.toggle("fresh", !changed.includes("news"));
  const column = document.querySelector("aside");
  if (column.scrollTop < column.clientHeight / 2) column.scrollTop = 0;
}

function tell(trouble) {
  byId("link").textContent = trouble;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-choose]");
  if (button) choose(button.dataset.choose);
});

follow(fill, tell);
