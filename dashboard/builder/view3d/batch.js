// Many bodies as one vtk.js actor whose points are rewritten: an actor for each would cost twenty times as much.
import { colour } from "#dashboard/ui/frame/theme.js";

/** @import {Body} from "#dashboard/builder/view3d/bodies.js" */
/** @typedef {{core: Float32Array, normals: Float32Array, triangles: Uint32Array}} Solid From meshes.py. */

/** @param {Body} one @param {Body} other */
const sameShape = (one, other) => one.solid === other.solid && one.colour === other.colour;

/**
 * @param {Body} body @param {Solid} solid @param {Float32Array} points @param {Float32Array} normals
 * @param {number} start
 */
function writeVertices(body, { core, normals: outward }, points, normals, start) {
  const { z, rounding, flat, bend, sweep = 0 } = body;
  const [halfX, halfY, halfZ] = [body.length, body.width, body.depth].map((size) => size / 2 - rounding);
  // The world's y runs up, so a clockwise angle is negative.
  let { x, y } = body;
  let [cos, sin] = [Math.cos(body.angle), -Math.sin(body.angle)];
  for (let from = 0, to = start; from < core.length; from += 3, to += 3) {
    const [nx, ny, nz] = [outward[from], outward[from + 1], outward[from + 2]];
    let u = core[from] * halfX + nx * rounding;
    const v = core[from + 1] * halfY + ny * rounding;
    if (bend) {
      const turn = body.angle + sweep / 2 + u / bend;
      [x, y, u] = [body.x + bend * Math.cos(turn), body.y + bend * Math.sin(turn), 0];
      [cos, sin] = [-Math.sin(turn), -Math.cos(turn)];
    }
    points[to] = x + u * cos - v * sin;
    points[to + 1] = -y + u * sin + v * cos;
    points[to + 2] = flat ? z : z + core[from + 2] * halfZ + nz * rounding;
    normals[to] = flat ? 0 : nx * cos - ny * sin;
    normals[to + 1] = flat ? 0 : nx * sin + ny * cos;
    normals[to + 2] = flat ? 1 : nz;
  }
}

/** @param {{addActor(actor: unknown): void}} renderer @param {Record<string, Solid>} solids @param {object} material */
export function createBatch(renderer, solids, material) {
  const { vtkDataArray } = vtk.Common.Core;
  const mesh = vtk.Common.DataModel.vtkPolyData.newInstance();
  const mapper = vtk.Rendering.Core.vtkMapper.newInstance();
  const actor = vtk.Rendering.Core.vtkActor.newInstance();
  mapper.setInputData(mesh);
  mapper.setColorModeToDirectScalars();
  actor.setMapper(mapper);
  actor.getProperty().set({ backfaceCulling: true, ...material });
  renderer.addActor(actor);
  /** @type {Body[]} */
  let drawn = [];

  /** @param {Body[]} bodies */
  function rebuild(bodies) {
    /** @param {keyof Solid} column */
    const total = (column) => bodies.reduce((sum, { solid }) => sum + solids[solid][column].length, 0);
    const [size, cells] = [total("core"), new Uint32Array((total("triangles") / 3) * 4)];
    const colours = new Uint8Array(size);
    let [start, cell] = [0, 0];
    for (const body of bodies) {
      const { core, triangles } = solids[body.solid];
      const tint = (colour(body.colour).match(/\d+/g) ?? []).slice(0, 3).map(Number);
      for (let at = 0; at < core.length; at += 3) colours.set(tint, start + at);
      triangles.forEach((vertex, corner) => {
        if (corner % 3 === 0) cells[cell++] = 3;
        cells[cell++] = start / 3 + vertex;
      });
      start += core.length;
    }
    /** @param {string} name @param {ArrayLike<number>} values */
    const triples = (name, values) => vtkDataArray.newInstance({ name, numberOfComponents: 3, values });
    mesh.getPoints().setData(new Float32Array(size), 3);
    mesh.getPolys().setData(cells);
    mesh.getPointData().setNormals(triples("normals", new Float32Array(size)));
    mesh.getPointData().setScalars(triples("colours", colours));
    drawn = [];
  }

  return {
    actor,
    /** Show these bodies. `repaint` reads the theme's colours again. @param {Body[]} bodies @param {boolean} repaint */
    draw(bodies, repaint) {
      actor.setVisibility(bodies.length > 0);
      if (bodies.length === 0) return;
      if (repaint || bodies.length !== drawn.length || !bodies.every((body, index) => sameShape(body, drawn[index]))) {
        rebuild(bodies);
      }
      const arrays = [mesh.getPoints(), mesh.getPointData().getNormals()];
      let [start, changed] = [0, false];
      bodies.forEach((body, index) => {
        if (body !== drawn[index]) {
          writeVertices(body, solids[body.solid], arrays[0].getData(), arrays[1].getData(), start);
          changed = true;
        }
        start += solids[body.solid].core.length;
      });
      drawn = bodies;
      if (changed) [...arrays, mesh].forEach((part) => part.modified());
    },
  };
}
