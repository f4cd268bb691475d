/** It `matches` on a device that is set to reduce motion. */
export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
