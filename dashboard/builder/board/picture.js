// `<design-picture shows="JSON">`: a thumbnail in a view's template, of `{things, poses?, trail?}` as playback.py gives them.
import { polyline, thumbnail } from "#dashboard/builder/board/thumbnail.js";

/** A long list draws only the pictures that come near the screen. */
const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && draw(target)),
  { rootMargin: "400px" },
);

/** @param {Element} picture */
function draw(picture) {
  nearScreen.unobserve(picture);
  const { things, poses, trail } = JSON.parse(picture.getAttribute("shows") ?? "");
  const drawn = thumbnail(things, poses && new Map(poses));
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
