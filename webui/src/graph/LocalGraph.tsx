import { Maximize2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { useCall } from "../api/useCall";
import { go } from "../app/route";
import { IconButton } from "../ui/IconButton";
import { Picture } from "./Picture";
import { sceneOf } from "./scene";

/** A note among the notes that it is linked with. */
export default function LocalGraph({ path }: { path: string }) {
  const graph = useCall("graph", { around: path }).reply;
  const scene = useMemo(() => graph && sceneOf(graph), [graph]);
  if (!scene) return null;
  if (!scene.links.length) return <p class="notes-none">No linked notes to draw.</p>;
  return (
    <section class="local-graph" aria-label="Linked notes">
      <Picture key={scene.dots[0]?.path} scene={scene} centre={path} />
      <IconButton
        small
        label="Show in the graph"
        icon={<Maximize2 />}
        onClick={() => go("graph", { around: path })}
      />
    </section>
  );
}
