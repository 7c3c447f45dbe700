// The forces run here, so that the page stays smooth however many notes there are.
import {
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

export type Order =
  { paths: string[]; links: [number, number][] } | { held: number; at: [number, number] | null };

/** `places` holds x and y for each note in turn. */
export interface Placing {
  places: Float32Array;
  isAtRest: boolean;
}

const LARGE = 1000;
const FRAME_MS = 16;
const HEAD_START_MS = 120;

const known = new Map<string, SimulationNodeDatum>();
const simulation = forceSimulation()
  .stop()
  .alphaMin(0.01)
  .force("x", forceX().strength(0.06))
  .force("y", forceY().strength(0.08));
let timer: ReturnType<typeof setTimeout> | undefined;

function advance(milliseconds: number): void {
  const isAtRest = () => simulation.alpha() < simulation.alphaMin();
  const until = performance.now() + milliseconds;
  do simulation.tick();
  while (performance.now() < until && !isAtRest());
  const places = Float32Array.from(simulation.nodes().flatMap(({ x = 0, y = 0 }) => [x, y]));
  postMessage({ places, isAtRest: isAtRest() } satisfies Placing, { transfer: [places.buffer] });
  clearTimeout(timer);
  if (!isAtRest()) timer = setTimeout(advance, simulation.nodes().length > LARGE ? 0 : FRAME_MS, 0);
}

self.onmessage = ({ data }: MessageEvent<Order>) => {
  if ("held" in data) {
    const node = simulation.nodes()[data.held];
    if (node) [node.fx, node.fy] = data.at ?? [null, null];
    simulation.alpha(Math.max(simulation.alpha(), 0.15));
    clearTimeout(timer);
    timer = setTimeout(advance, 0, 0);
    return;
  }
  // Notes keep their places when the graph changes around them.
  const fresh = data.paths.filter((path) => !known.has(path));
  for (const path of fresh) known.set(path, {});
  const isLarge = data.paths.length > LARGE;
  const links = data.links.map(([source, target]) => ({ source, target }));
  simulation
    .force("link", null)
    .nodes(data.paths.map((path) => known.get(path) ?? {}))
    .force("link", forceLink(links).distance(60))
    .force(
      "charge",
      forceManyBody()
        .strength(-140)
        .theta(isLarge ? 1.4 : 0.9),
    )
    .alphaDecay(isLarge ? 0.05 : 0.025)
    .alpha(Math.max(simulation.alpha(), 0.3, fresh.length / data.paths.length || 0));
  advance(HEAD_START_MS);
};
