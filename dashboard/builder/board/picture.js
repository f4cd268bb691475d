// `<design-picture shows="JSON">`: a thumbnail in a view's template, of `{things, poses?, trail?}` as playback.py gives them.
// A lesson's may also have a `frame`, and `names` to write on it.
import { pictureAround } from "#dashboard/builder/board/framing.js";
import { nameNodes } from "#dashboard/builder/board/picture-names.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { polyline, thumbnail } from "#dashboard/builder/board/thumbnail.js";

/** A long list draws only the pictures that come near the screen. */
const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && draw(target)),
  { rootMargin: "400px" },
);

/** @param {Element} picture */
function draw(picture) {
  nearScreen.unobserve(picture);
  const { things, poses, trail, frame, names } = JSON.parse(picture.getAttribute("shows") ?? "");
  const drawn = thumbnail(things, poses && new Map(poses));
  const box = frame ? pictureAround(frame, BOARD) : { left: 0, top: 0, right: BOARD.WIDTH, bottom: BOARD.HEIGHT };
  drawn.setAttribute("viewBox", [box.left, box.top, box.right - box.left, box.bottom - box.top].join(" "));
  if (names) drawn.append(...nameNodes(things, names, box));
  if (trail) drawn.append(polyline(trail, { class: "trail" }));
  picture.replaceChildren(drawn);
}

class DesignPicture extends HTMLElement {
  static observedAttributes = ["shows"];

  attributeChangedCallback() {
    if (this.hasAttribute("eager")) draw(this);
    else nearScreen.observe(this);
  }

  disconnectedCallback() {
    if (this.firstChild) nearScreen.unobserve(this);
  }
}

customElements.define("design-picture", DesignPicture);
