import "./graph.css";
import { Minus, Plus, Scan } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/IconButton";
import type { Emphasis } from "./paint";
import type { Scene } from "./scene";
import { Stage } from "./stage";

interface Props extends Emphasis {
  scene: Scene;
  hasButtons?: boolean;
}

export function Picture({ scene, hasButtons, pointed, centre, matches }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | null>(null);
  useLayoutEffect(() => {
    stage.current = canvas.current && new Stage(canvas.current);
    return () => stage.current?.close();
  }, []);
  useLayoutEffect(() => stage.current?.show(scene), [scene]);
  useLayoutEffect(
    () => stage.current?.emphasise({ pointed, centre, matches }),
    [pointed, centre, matches],
  );
  return (
    <div class="graph-picture">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label={`Graph of ${scene.dots.length} notes and ${scene.links.length} links`}
      />
      {hasButtons && (
        <div class="row">
          <IconButton
            label="Zoom out"
            icon={<Minus />}
            onClick={() => stage.current?.zoomBy(0.7)}
          />
          <IconButton label="Zoom in" icon={<Plus />} onClick={() => stage.current?.zoomBy(1.4)} />
          <IconButton label="Show all" icon={<Scan />} onClick={() => stage.current?.fit()} />
        </div>
      )}
    </div>
  );
}
