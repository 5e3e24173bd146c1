// Draws an entity whose place is its game time, with the package's defaults for 20
// snapshots a second. Times on stdin and stdout are in nanoseconds.
const { SnapshotInterpolation } = require("@geckos.io/snapshot-interpolation");
const [packets, frames] = JSON.parse(require("fs").readFileSync(0));

// The package takes small times for shares, so its clock starts late.
const milliseconds = ns => 1e6 + ns / 1e6;
let now = 0, shown = 0, next = 0;
Date.now = () => Math.floor(milliseconds(now));

const interpolation = new SnapshotInterpolation(20);
const pictures = frames.map(real => {
  for (; next < packets.length && packets[next].At <= real; next++) {
    const { Game, At } = packets[next];
    now = At;
    interpolation.snapshot.add({ id: String(Game), time: milliseconds(Game), state: [{ id: "a", x: Game }] });
  }
  now = real;
  shown = interpolation.calcInterpolation("x")?.state[0].x ?? shown;
  return { Real: real, Shown: Math.round(shown) };
});
console.log(JSON.stringify(pictures));
