import assert from "node:assert/strict";
import { test } from "node:test";
import { fittingsAmong, innerHinges } from "../../dashboard/builder/board/blueprints.js";
import { between, distanceTo, piecesOf } from "../../dashboard/builder/board/shapes.js";
import { assemblyOf, carried, endsOf } from "../../dashboard/builder/gestures/carrying.js";
import { endAt, hingeAt, inLine, linedUp, meshed, threaded } from "../../dashboard/builder/gestures/fixing.js";
import { parked } from "../../dashboard/builder/gestures/parking.js";
import { assertNear, BOARD, FROM_PYTHON, thing } from "./board.js";

const [pin, rope, push] = ["pin", "rope", "push"].map((type) => thing(type));
const body = thing("block", { id: "body", x: 300, y: 300, width: 120 });
const wheel = thing("ball", { id: "wheel", x: 260, y: 326 });

test("a preview carries what the server will", () => {
  for (const { before, id, values, after } of FROM_PYTHON.carries) {
    const moved = carried(before, [{ ...before.find((it) => it.id === id), ...values }]);
    for (const expected of after) {
      const shown = [...moved, ...before].find((it) => it.id === expected.id);
      for (const [name, value] of Object.entries(expected).filter(([, it]) => typeof it === "number"))
        assert.ok(Math.abs(shown[name] - value) < 1e-6, `${expected.id}.${name} after a change to ${id}`);
    }
  }
});

test("an assembly is what pins lead to, and not what a rope does", () => {
  const ids = assemblyOf(FROM_PYTHON.carries[0].before, ["rear"]).map(({ id }) => id);
  assert.deepEqual(ids, ["body", "rear", "front", "rear-pin", "front-pin"]);
});

test("a pin near a wheel's centre is its axle, and the wheel is what turns", () => {
  for (const things of [
    [body, wheel],
    [wheel, body],
  ])
    assert.deepEqual(hingeAt(pin, things, { x: 263, y: 316 }, 12), { x: 260, y: 326, on: ["wheel", "body"] });
});

test("a pin on one thing is in the backboard, on a seam it joins both, and on none it is nowhere", () => {
  const post = thing("block", { id: "post", x: 370, y: 260, width: 20, height: 100 });
  assert.deepEqual(hingeAt(pin, [body, post], { x: 330, y: 290 }, 12), { x: 330, y: 290, on: ["body", ""] });
  assert.deepEqual(hingeAt(pin, [body, post], { x: 362, y: 290 }, 12).on, ["post", "body"]);
  assert.equal(hingeAt(pin, [body, thing("ramp", { x: 600, y: 300 })], { x: 600, y: 300 }, 12), null);
});

test("an end goes to a centre or the middle of an edge, and else stays where it is put", () => {
  const at = (x, y, part = rope) => endAt(part, endsOf(part)[0], [body], { x, y }, 12);
  assert.deepEqual(at(305, 296), { x: 300, y: 300, on: "body" });
  assert.deepEqual(at(363, 305), { x: 360, y: 300, on: "body" });
  assert.deepEqual(at(330, 310), { x: 330, y: 310, on: "body" });
  assert.deepEqual(at(370, 300), { x: 370, y: 300, on: "" });
  assert.deepEqual(at(370, 300, push), { x: 360, y: 300, on: "body" });
});

test("a rope ends on a gear's drum, on the side where it is put", () => {
  const gear = thing("gear", { x: 500, y: 200 });
  assert.deepEqual(endAt(rope, endsOf(rope)[0], [gear], { x: 460, y: 200 }, 12), { x: 485, y: 200, on: "gear" });
});

test("a rope takes sheaves in the order of its legs, and runs level to one", () => {
  const [near, far] = [500, 700].map((x) => thing("sheave", { id: `at ${x}`, x, y: 290 }));
  const tied = { ...rope, a: "body", x: 360, y: 300, x2: 700, y2: 500 };
  const once = { ...tied, ...threaded(tied, [body, near], far) };
  assert.deepEqual([once.y, threaded(once, [body, far], near).over], [290, ["at 500", "at 700"]]);
});

test("an end on the backboard comes straight above the other, and a sheave into line with two things", () => {
  const hung = { ...rope, x: 308, y: 100, b: "body", x2: 300, y2: 280 };
  assert.deepEqual(linedUp(hung, [body]), { x: 300, y: 100 });
  const load = thing("block", { id: "load", x: 600, y: 450 });
  assert.deepEqual(inLine({ x: 607, y: 294 }, [body, load], 12).place, { x: 600, y: 300 });
});

test("a gear comes onto a near axle, or into mesh with one or two", () => {
  const [one, other] = [300, 450].map((x) => thing("gear", { id: `at ${x}`, x, y: 300 }));
  const at = (x, y, others = [one]) => meshed(thing("gear", { x, y, radius: 40 }), others);
  assertNear(at(306, 295).values, one);
  assertNear(at(400, 304).values, { x: 390, y: 300 });
  assert.equal(at(430, 300), null);
  const { values } = at(372, 245, [one, other]);
  for (const gear of [one, other]) assert.ok(Math.abs(between(values, gear) - 90) < 1e-4);
});

test("a car with unequal wheels is stood on both, on a slope or on the floor", () => {
  for (const angle of [-25, 10, null]) {
    const wheels = [wheel, { ...wheel, id: "large", x: 340, radius: 24 }];
    const axles = wheels.map(({ id, x, y }) => ({ ...pin, id: `in ${id}`, x, y, a: id, b: "body" }));
    const [car, ramps] = [[body, ...wheels, ...axles], angle ? [thing("ramp", { x: 300, y: 355, angle })] : []];
    const { values } = parked(car, ramps, { ...BOARD, FLOOR: angle ? 580 : 350 }, 24);
    for (const it of carried(car, [{ ...body, ...values }]).filter(({ radius }) => radius)) {
      const above = angle ? distanceTo(piecesOf(ramps[0])[0], it) : 350 - it.y;
      assert.ok(Math.abs(above - it.radius) < 1e-3);
    }
    assert.equal(parked(car, [], BOARD, 24), null);
  }
});

test("a wheel is a fitting of its chassis whichever the pin names first, and of nothing on the backboard", () => {
  const axle = (a, b) => thing("pin", { id: "axle", x: 260, y: 326, a, b });
  for (const hinge of [axle("wheel", "body"), axle("body", "wheel")]) {
    assert.deepEqual(innerHinges([body, wheel, hinge, rope]), [hinge]);
    assert.deepEqual([...fittingsAmong([body, wheel, hinge])], [["wheel", "body"]]);
  }
  assert.deepEqual(innerHinges([wheel, axle("wheel", null)]), []);
});
