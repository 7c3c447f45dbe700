import { call } from "../api/client";
import type { RenderedBody } from "../api/types";
import { taskOf } from "../board/store";
import { type Draft, draftFor } from "../notes/draft";

export type BodyDraft = Draft<RenderedBody>;

export function draftOf(task: string): BodyDraft {
  return draftFor({
    key: `task ${task}`,
    path: taskOf(task)?.path ?? task,
    read: () => call("body/show", { task }),
    save: (edit) => call("body/save", { task, edit }),
  });
}
