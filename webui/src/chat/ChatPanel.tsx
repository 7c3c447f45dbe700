import "./chat.css";
import { signal, useSignal } from "@preact/signals";
import { ArrowUp, CircleStop, SquarePen, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call, onNews } from "../api/client";
import type { ChatMessage } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { Checkbox } from "../ui/Checkbox";
import { IconButton } from "../ui/IconButton";
import { attempt, refusal } from "../ui/toasts";
import { Reply } from "./Reply";

const STARTERS = [
  "What should I work on next?",
  "What changed recently?",
  "Which decisions have we made, and why?",
];
const NEAR_THE_END_PX = 60;

/** Outlives the panel, so that closing it loses no half-typed question. */
const typed = signal("");

/** The conversation, with the answer that is being written as far as it has come. */
function useConversation() {
  const { reply, error, reload } = useCall("chat", {}, (path) => path.endsWith("chat.json"));
  const streamed = useSignal<ChatMessage | null>(null);
  useLayoutEffect(
    () =>
      onNews<ChatMessage | null>("chat", (draft) => {
        if (!draft || draft.message.ts !== streamed.peek()?.message.ts) reload();
        if (draft) streamed.value = draft;
      }),
    [],
  );
  const latest = streamed.value;
  const messages = reply?.messages.map((it) =>
    it.activity && it.message.ts === latest?.message.ts ? latest : it,
  );
  return { messages, tier: reply?.tier, error, reload };
}

export default function ChatPanel({ close }: { close: () => void }) {
  const { messages, tier, error, reload } = useConversation();
  const refused = useSignal("");
  const input = useRef<HTMLTextAreaElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const last = messages?.at(-1);
  const isBusy = !!last?.activity;
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    input.current?.focus();
    return () => before?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });

  const ask = async (question: string) => {
    if (isBusy || !question.trim()) return;
    if (typed.value === question) typed.value = "";
    refused.value = "";
    follows.current = true;
    input.current?.focus();
    try {
      await call("chat/ask", { question });
    } catch (cause) {
      refused.value = refusal(cause);
      typed.value ||= question;
    }
  };
  const change = (work: () => Promise<unknown>) => attempt(work).then(reload);
  const clear = () =>
    change(() => perform("Cleared the chat", () => call("chat/clear", {}), { announce: true }));
  const asked = messages?.filter((it) => it.message.role === "user").at(-1)?.message.content;
  const trouble = error ? `${error} Start a new chat to set it aside.` : refused.value;
  return (
    <aside
      class="chat"
      aria-label="Chat"
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        close();
      }}
    >
      <header class="row">
        <h2>Ask the vault</h2>
        <span class="count spacer">Read-only</span>
        <IconButton label="New chat" icon={<SquarePen />} onClick={clear} />
        <IconButton label="Close chat" icon={<X />} onClick={close} />
      </header>
      <div
        ref={log}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          follows.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
        }}
      >
        {messages?.length === 0 && (
          <div class="empty">
            <p>Your own Claude Code answers from these notes and tasks. It can change nothing.</p>
            {STARTERS.map((question) => (
              <button key={question} type="button" class="button" onClick={() => ask(question)}>
                {question}
              </button>
            ))}
          </div>
        )}
        {messages?.map((it) =>
          it.message.role === "user" ? (
            <p key={it.message.ts} class="chat-question">
              {it.message.content}
            </p>
          ) : (
            <Reply
              key={it.message.ts}
              shown={it}
              retry={it === last && asked ? () => ask(asked) : undefined}
            />
          ),
        )}
        {trouble && (
          <p class="run-failure" role="alert">
            {trouble}
          </p>
        )}
      </div>
      <div class="chat-composer">
        <textarea
          ref={input}
          aria-label="Question"
          placeholder="Ask about this vault"
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            ask(typed.value);
          }}
        />
        <div class="row">
          <label class="row count" title="Answer with Opus instead of your usual model">
            <Checkbox
              checked={tier === "intelligent"}
              save={(on) => call("chat/tier", { tier: on ? "intelligent" : "normal" }).then(reload)}
            />
            Use Opus
          </label>
          <span class="spacer" />
          <button
            type="button"
            class={isBusy ? "button" : "button primary"}
            onClick={() => (isBusy ? change(() => call("chat/stop", {})) : ask(typed.value))}
          >
            {isBusy ? <CircleStop /> : <ArrowUp />}
            {isBusy ? "Stop" : "Send"}
          </button>
        </div>
      </div>
    </aside>
  );
}
