// The 3D view, in vtk.js.
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { samePieces } from "#dashboard/builder/board/shapes.js";
import { onFrame } from "#dashboard/builder/board/screen.js";
import { bench, BOARD, cameraMoved } from "#dashboard/builder/board/state.js";
import { createBatch } from "#dashboard/builder/view3d/batch.js";
import { backboardBodies, bodiesOf, frameBodies, glassOf } from "#dashboard/builder/view3d/bodies.js";
import { cameraFor, framingOrbit, heldOrbit, homeOrbit, VIEW_ANGLE } from "#dashboard/builder/view3d/camera.js";

const DEGREES_PER_PIXEL = 0.25;
const MOST_PIXEL_RATIO = 2;
const STILL_MS = 400;
const MATTE = { ambient: 0.6, diffuse: 0.55, specular: 0.16, specularPower: 28 };

/**
 * Where WebGL runs in `software`, smoothing edges halves the frame rate, so only a still picture is smoothed.
 * `onLost` is called if the browser takes the WebGL context away; the view is then of no further use.
 * @param {Parameters<typeof createBatch>[1]} solids @param {HTMLElement} node
 * @param {{software: boolean, onLost: () => void}} options @returns {View}
 */
export function createBoard3d(solids, node, { software, onLost }) {
  const { vtkLight, vtkRenderer, vtkRenderWindow } = vtk.Rendering.Core;
  const renderer = vtkRenderer.newInstance();
  renderer.setBackground(0, 0, 0, 0);
  const renderWindow = vtkRenderWindow.newInstance();
  const screen = vtk.Rendering.OpenGL.vtkRenderWindow.newInstance();
  renderWindow.addRenderer(renderer);
  renderWindow.addView(screen);
  screen.setContainer(node);
  screen.getCanvas().getContext("webgl2", { antialias: !software }); // vtk.js then gets this context
  const light = vtkLight.newInstance({ position: [-0.35, 0.85, 0.75], focalPoint: [0, 0, 0] });
  light.setLightTypeToSceneLight();
  renderer.addLight(light);

  // The backboard covers most of the pixels and is flat, so it goes unlit.
  const materials = [MATTE, MATTE, MATTE, { lighting: false }, { ...MATTE, opacity: 0.22 }];
  const [moving, fixed, frame, backboard, glass] = materials.map((material) => createBatch(renderer, solids, material));
  // Drawn last with plain blending. vtk.js's own pass for see-through things costs two more screens of pixels.
  glass.actor.setForceOpaque(true);

  let [orbit, isFitted] = [homeOrbit(BOARD), true];
  let camera = cameraFor(orbit, BOARD, node.clientWidth, node.clientHeight);
  let [pieces, recolour, lost, sharpening] = [/** @type {Drawn} */ ({ fixed: [], moving: [] }), true, false, 0];

  let paintedAt = document.timeline.currentTime;
  const usualRatio = () => (software ? 1 : Math.min(devicePixelRatio, MOST_PIXEL_RATIO));

  /** @param {number} ratio */
  function paint(ratio) {
    if (lost || !node.clientWidth) return;
    screen.setSize(Math.round(node.clientWidth * ratio), Math.round(node.clientHeight * ratio));
    renderWindow.render();
    paintedAt = document.timeline.currentTime;
  }

  const render = oncePerFrame(() => {
    if (recolour) {
      frame.draw(frameBodies(BOARD), true);
      backboard.draw(backboardBodies(BOARD), true);
    }
    moving.draw(pieces.moving.flatMap(bodiesOf), recolour);
    fixed.draw(pieces.fixed.flatMap(bodiesOf), recolour);
    glass.draw(glassOf([...pieces.fixed, ...pieces.moving]), recolour);
    recolour = false;
    paint(usualRatio());
    clearTimeout(sharpening);
    if (software) sharpening = setTimeout(() => clock.playing || paint(MOST_PIXEL_RATIO), STILL_MS);
  });
  clock.watch(["playing"], render);

  /** @param {typeof orbit} wanted */
  function aim(wanted) {
    orbit = heldOrbit(wanted, BOARD);
    isFitted = false;
    if (!node.clientWidth) return;
    camera = cameraFor(orbit, BOARD, node.clientWidth, node.clientHeight);
    const lens = renderer.getActiveCamera();
    lens.setViewAngle(VIEW_ANGLE);
    lens.setPosition(...camera.eye);
    lens.setFocalPoint(...camera.target);
    lens.setViewUp(...camera.up);
    lens.setClippingRange(Math.max(camera.distance - 1300, 20), camera.distance + 1300);
    cameraMoved();
    render();
  }

  /** @param {Box | null} frame */
  const aimFor = (frame) =>
    frame && node.clientWidth ? framingOrbit(frame, BOARD, node.clientWidth, node.clientHeight) : homeOrbit(BOARD);

  function fit() {
    aim(aimFor(bench.scene.screen.frame));
    isFitted = true;
  }

  /** Slide the camera so that a board point comes under a screen point. @param {Point} point @param {Point} at */
  function hold(point, at) {
    const under = camera.toBoard(at);
    aim({ ...orbit, x: orbit.x + point.x - under.x, y: orbit.y + point.y - under.y });
  }

  const sizes = new ResizeObserver(() => (isFitted ? fit() : aim(orbit)));
  sizes.observe(node);
  screen.getCanvas().addEventListener("webglcontextlost", () => {
    lost = true;
    sizes.disconnect();
    screen.getCanvas().remove();
    onLost();
  });
  onTheme(() => {
    recolour = true;
    render();
  });
  onFrame(fit);

  return {
    name: "3D",
    node,
    depths: [0, 20, -20],
    toScreen: (point) => camera.toScreen(point),
    toBoard: (point, depth) => camera.toBoard(point, depth),
    fit,
    isFitted: () => isFitted,
    aimNow: () => orbit,
    aimFor,
    aim: ({ x, y, zoom }) => aim({ ...orbit, x, y, zoom }),
    canvases() {
      // WebGL wipes a picture once it has been shown.
      if (paintedAt !== document.timeline.currentTime) paint(usualRatio());
      return [screen.getCanvas()];
    },
    pan: (dx, dy) => hold(orbit, { x: node.clientWidth / 2 + dx, y: node.clientHeight / 2 + dy }),
    drag(dx, dy) {
      aim({
        ...orbit,
        azimuth: orbit.azimuth - dx * DEGREES_PER_PIXEL,
        elevation: orbit.elevation + dy * DEGREES_PER_PIXEL,
      });
    },
    zoom(factor, at) {
      const [point, before] = [camera.toBoard(at), orbit.zoom];
      aim({ ...orbit, zoom: before * factor });
      if (orbit.zoom === before) return false;
      const { x, y } = homeOrbit(BOARD);
      if (orbit.zoom === 1) aim({ ...orbit, x, y });
      else hold(point, at);
      return true;
    },
    draw(shown) {
      if (samePieces(shown.fixed, pieces.fixed) && samePieces(shown.moving, pieces.moving)) return;
      pieces = shown;
      render();
    },
  };
}
