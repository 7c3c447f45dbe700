import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { call } from "../api/client";
import type { SleepBookmark, SleepSession, SleepStatus, SleepTrigger } from "../api/types";
import { perform } from "../app/history";
import { capitalised, plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { List } from "../ui/List";
import { attempt } from "../ui/toasts";
import { When } from "../ui/When";
import { newBookmark, newTrigger, SALIENCE } from "./dialogs";

function Remove({ noun, write }: { noun: string; write: Parameters<typeof perform<null>>[1] }) {
  const remove = () => attempt(() => perform(`Removed a ${noun}`, write, { announce: true }));
  return <IconButton small label={`Remove ${noun}`} icon={<X />} onClick={remove} />;
}

const bookmarkRow = (bookmark: SleepBookmark) => (
  <li key={bookmark.id}>
    <div>
      <p>{bookmark.message}</p>
      <small>
        <span class={`salience-${bookmark.salience}`}>{SALIENCE[bookmark.salience]}</span>
        <When at={bookmark.created_at} />
        {bookmark.task_slug && <span>{bookmark.task_slug}</span>}
      </small>
    </div>
    <Remove
      noun="bookmark"
      write={() => call("sleep/remove-bookmark", { bookmark: bookmark.id })}
    />
  </li>
);

const triggerRow = (trigger: SleepTrigger) => (
  <li key={trigger.id}>
    <div>
      <p>{trigger.remind}</p>
      <small>
        <span>When “{trigger.when}”</span>
        <span>
          {trigger.fired_count < trigger.max_fires
            ? `Fired ${trigger.fired_count} of ${trigger.max_fires}`
            : "Expired"}
        </span>
        {trigger.source && <span>{trigger.source}</span>}
      </small>
    </div>
    <Remove noun="trigger" write={() => call("sleep/remove-trigger", { trigger: trigger.id })} />
  </li>
);

const sessionRow = (session: SleepSession) => (
  <li key={session.session_id}>
    <details>
      <summary>
        <p class="clipped">
          {session.first_prompt || session.last_assistant_message || "A session"}
        </p>
        <small>
          <When at={session.stopped_at} />
          {session.tool_count !== null && (
            <>
              <span>{plural(session.change_count ?? 0, "file change")}</span>
              <span>{plural(session.tool_count, "tool call")}</span>
            </>
          )}
        </small>
      </summary>
      <dl>
        {Object.entries({
          Asked: session.first_prompt,
          Ended: session.last_assistant_message,
          Tasks: session.task_slugs.join(", "),
          Id: session.session_id,
        }).map(([name, text]) => text && [<dt key={name}>{name}</dt>, <dd key="text">{text}</dd>])}
      </dl>
    </details>
    <span class="score" title="What it adds to the debt">
      {session.score === null ? "Pending" : `+${session.score}`}
    </span>
  </li>
);

/** `children` end the second column. */
export function Waiting({
  status,
  children,
}: {
  status: SleepStatus;
  children: ComponentChildren;
}) {
  return (
    <div class="sleep-columns">
      <div>
        <List
          title="Sessions"
          items={status.sessions}
          row={sessionRow}
          empty={
            <>
              None waiting. Claude Code’s sessions appear here once <code>reverie setup</code> has
              been run in this project.
            </>
          }
        />
        <List
          title="Changes in the app"
          items={status.dashboard_changes}
          row={(change) => (
            <li key={change.path}>
              <div>
                <p>{capitalised(change.text)}</p>
                <small>
                  <When at={change.at} />
                </small>
              </div>
            </li>
          )}
          empty="Edit a task or a note here, and the agent hears of it."
        />
        <List
          title="Compactions"
          items={status.compactions}
          row={(compaction) => (
            <li key={compaction.timestamp}>
              <div>
                <When at={compaction.timestamp} />
              </div>
              <span class="muted">
                {compaction.trigger}, at debt {compaction.debt}
              </span>
            </li>
          )}
          empty="Each time that the agent’s context is cut short is noted here."
        />
      </div>
      <div>
        <List
          title="Bookmarks"
          items={status.bookmarks}
          row={bookmarkRow}
          empty="Mark a decision or a discovery, and the next sleep looks at it first."
          action={<IconButton small label="New bookmark" icon={<Plus />} onClick={newBookmark} />}
        />
        <List
          title="Triggers"
          items={status.triggers}
          row={triggerRow}
          empty="Have the agent reminded of something when its subject comes up."
          action={<IconButton small label="New trigger" icon={<Plus />} onClick={newTrigger} />}
        />
        {children}
      </div>
    </div>
  );
}
