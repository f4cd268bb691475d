// What each thing is drawn as, for both views and for picking. Pure.
// A piece is a rectangle `length` by `width`, centred on x, y and turned clockwise by `angle` radians.

export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The colour token of each piece. */
export const PIECE_COLOURS = {
  goal: "goal",
  ramp: "ramp",
  cord: "pendulum",
  anchor: "pendulum",
  bob: "pendulum",
  arm: "wheel",
  roller: "wheel",
  spoke: "wheel",
  hub: "wheel",
  domino: "domino",
  ball: "ball",
};

/** The point `along` and `across` from an origin, in axes turned clockwise by `angle`. */
export function offset({ x, y }, angle, along, across = 0) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - across * sin, y: y + along * sin + across * cos };
}

/** The reverse of `offset`. */
export function local(origin, angle, point) {
  const { x, y } = offset({ x: 0, y: 0 }, -angle, point.x - origin.x, point.y - origin.y);
  return { along: x, across: y };
}

const disc = (piece, { x, y }, radius) => ({ piece, x, y, length: 2 * radius, width: 2 * radius, angle: 0 });

const ray = (piece, origin, angle, from, to, width) => ({
  piece,
  ...offset(origin, angle, (from + to) / 2),
  length: to - from,
  width,
  angle,
});

const PIECES = {
  ball: (ball) => [disc("ball", ball, ball.radius)],
  goal: ({ x, y, width, height }) => [{ piece: "goal", x, y, length: width, width: height, angle: 0 }],
  ramp: ({ x, y, length, angle }, { RAMP_THICKNESS }) => [
    { piece: "ramp", x, y, length: length + RAMP_THICKNESS, width: RAMP_THICKNESS, angle: radians(angle) },
  ],
  domino({ x, y, width, height, lean }, _, degrees = lean) {
    const edge = degrees < 0 ? -width / 2 : width / 2;
    const centre = offset({ x: x + edge, y }, radians(degrees), -edge, -height / 2);
    return [{ piece: "domino", ...centre, length: width, width: height, angle: radians(degrees) }];
  },
  wheel(wheel, { PADDLE_ARMS, PADDLE_ARM_THICKNESS, PADDLE_HUB_SHARE }, degrees = wheel.phase % 360) {
    const { radius } = wheel;
    const around = (count, piece, from, to, width) =>
      Array.from({ length: count }, (_, n) => ray(piece, wheel, radians(degrees + (360 * n) / count), from, to, width));
    if (wheel.mode === "paddle") {
      const hub = disc("hub", wheel, radius * PADDLE_HUB_SHARE);
      return [...around(PADDLE_ARMS, "arm", 0, radius, PADDLE_ARM_THICKNESS), hub];
    }
    const spokes = around(3, "spoke", radius * 0.3, radius * 0.88, radius * 0.12);
    return [disc("roller", wheel, radius), ...spokes, disc("hub", wheel, radius * 0.14)];
  },
  pendulum(pendulum, _, degrees = pendulum.angle) {
    const down = radians(90 - degrees);
    const bob = disc("bob", offset(pendulum, down, pendulum.length), pendulum.radius);
    return [ray("cord", pendulum, down, 0, pendulum.length, 2), disc("anchor", pendulum, 5), bob];
  },
};

/** A thing's pieces at the start or, given a pose from samples.js, at a moment of its run. */
export function piecesOf(thing, board, pose = null) {
  const placed = pose && thing.type === "ball" ? { ...thing, x: pose.x, y: pose.y } : thing;
  return PIECES[thing.type](placed, board, pose?.angles.get(thing.id));
}

/** How far a point is outside a piece; 0 inside it. */
export function distanceTo(piece, point) {
  const { along, across } = local(piece, piece.angle, point);
  const rounding = piece.piece === "goal" || piece.piece === "domino" ? 0 : Math.min(piece.length, piece.width) / 2;
  const beyond = (distance, size) => Math.max(Math.abs(distance) - size / 2 + rounding, 0);
  return Math.max(Math.hypot(beyond(along, piece.length), beyond(across, piece.width)) - rounding, 0);
}
