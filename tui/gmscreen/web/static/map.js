// Frames what is known of the map, until someone pinches or drags it.
const SQUARE = 20; // In the map's units.
const MARGIN = 0.9 * SQUARE;
const FEWEST_SQUARES = 8; // Across the shorter side, when following.
const SMALLEST_SQUARE_PX = 16;
const ZOOM_LIMITS = [0.1, 10]; // Pixels to a unit.
const GLIDE_MS = 450;
const TAP_PX = 8;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const numbers = (text) => text.split(" ").map(Number);

export class MapView {
  constructor(element, fitButton, caption) {
    this.element = element;
    this.fitButton = fitButton;
    this.caption = caption;
    this.pointers = new Map();
    this.following = true;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    element.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    fitButton.addEventListener("click", () => this.follow());
    new ResizeObserver(() => this.resized()).observe(element);
  }

  // A view that was set by hand is kept only for the same adventure, and while it shows some of it.
  redrawn(adventure) {
    const isAnother = adventure !== this.adventure;
    this.adventure = adventure;
    this.svg = this.element.querySelector("svg");
    this.caption.textContent = "";
    if (!this.svg) {
      this.view = undefined;
      this.fitButton.hidden = true;
      return;
    }
    const { known, here } = this.svg.parentElement.dataset;
    this.known = numbers(known);
    this.here = numbers(here);
    if (!this.svg.querySelector(".torch")) this.lightTorch();
    if (!this.view || isAnother || (!this.following && this.isAdrift())) {
      this.view = this.framing();
      this.following = true;
    }
    this.look(this.view);
    if (this.following) this.follow();
  }

  isAdrift() {
    const [left, top, width, height] = this.known;
    const { x, y } = this.view;
    return x !== clamp(x, left, left + width) || y !== clamp(y, top, top + height);
  }

  lightTorch() {
    const torch = document.createElementNS(this.svg.namespaceURI, "circle");
    const [cx, cy] = this.here;
    for (const [name, value] of Object.entries({ class: "torch", cx, cy, r: 5 * SQUARE })) {
      torch.setAttribute(name, value);
    }
    this.svg.querySelector(".wall")?.before(torch);
  }

  resized() {
    if (!this.svg) return;
    cancelAnimationFrame(this.gliding);
    this.look(this.following ? this.framing() : this.view);
  }

  // All that is known or, if that would be too small to read, the part around the party.
  framing() {
    const { clientWidth, clientHeight } = this.element;
    const [left, top, width, height] = this.known;
    const whole = Math.min(clientWidth / (width + 2 * MARGIN), clientHeight / (height + 2 * MARGIN));
    const closest = Math.min(clientWidth, clientHeight) / (FEWEST_SQUARES * SQUARE);
    const zoom = Math.max(Math.min(whole, closest), SMALLEST_SQUARE_PX / SQUARE);
    const centre = (start, length, party, pixels) => {
      const slack = Math.max(0, length / 2 + MARGIN - pixels / zoom / 2);
      return clamp(party, start + length / 2 - slack, start + length / 2 + slack);
    };
    const x = centre(left, width, this.here[0], clientWidth);
    const y = centre(top, height, this.here[1], clientHeight);
    return { x, y, zoom };
  }

  look(view) {
    this.view = view;
    const width = this.element.clientWidth / view.zoom;
    const height = this.element.clientHeight / view.zoom;
    this.svg?.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height]);
  }

  follow() {
    this.following = true;
    this.fitButton.hidden = true;
    const from = this.view;
    const to = this.framing();
    const began = performance.now();
    const still = matchMedia("(prefers-reduced-motion)").matches;
    const step = () => {
      const time = still ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const between = (key) => to[key] + (from[key] - to[key]) * (1 - time) ** 3;
      this.look({ x: between("x"), y: between("y"), zoom: between("zoom") });
      if (time < 1 && this.svg) this.gliding = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.gliding);
    step();
  }

  // Move the spot that is under one point of the screen to another, and magnify it.
  carry(from, to, factor) {
    cancelAnimationFrame(this.gliding);
    this.following = false;
    this.fitButton.hidden = false;
    const box = this.element.getBoundingClientRect();
    const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    const zoom = clamp(this.view.zoom * factor, ...ZOOM_LIMITS);
    const moved = (axis) =>
      this.view[axis] + (from[axis] - middle[axis]) / this.view.zoom - (to[axis] - middle[axis]) / zoom;
    const [left, top, width, height] = this.known;
    const x = clamp(moved("x"), left, left + width);
    const y = clamp(moved("y"), top, top + height);
    this.look({ x, y, zoom });
  }

  // The middle of the fingers that are down, and how far they are spread.
  grip() {
    const [one, other = one] = this.pointers.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y) || 1;
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
  }

  press(event) {
    this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, { x: event.x, y: event.y });
    this.tap = this.pointers.size === 1 ? { x: event.x, y: event.y, target: event.target } : null;
  }

  drag(event) {
    if (!this.svg || !this.pointers.has(event.pointerId)) return;
    if (this.tap && Math.hypot(event.x - this.tap.x, event.y - this.tap.y) < TAP_PX) return;
    this.tap = null;
    const before = this.grip();
    this.pointers.set(event.pointerId, { x: event.x, y: event.y });
    const after = this.grip();
    this.carry(before, after, after.spread / before.spread);
  }

  release(event) {
    this.pointers.delete(event.pointerId);
    const piece = this.tap?.target.closest(".map > g");
    this.caption.textContent = piece?.querySelector("title")?.textContent ?? "";
  }

  roll(event) {
    event.preventDefault();
    this.carry(event, event, Math.exp(-event.deltaY / 400));
  }
}
