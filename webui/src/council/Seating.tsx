import { useSignal } from "@preact/signals";
import { Play, Plus, Sparkles, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../api/client";
import type { DebatePage, Persona } from "../api/types";
import { perform } from "../app/history";
import { IconButton } from "../ui/IconButton";
import { Segments } from "../ui/Segments";
import { attempt } from "../ui/toasts";
import { unsavedWork } from "../ui/unsavedWork";

const ROUNDS: Record<string, string> = { 1: "1", 2: "2", 3: "3", 4: "4", 5: "5" };

interface Council {
  personas: Persona[];
  options: string[];
  rounds: number;
}

/** The council as it is being edited. What is on disk shows only while no edit is on its way there. */
function useCouncil(page: DebatePage, reload: () => void) {
  const debate = page.summary.id;
  const edited = useSignal<Council | null>(null);
  const saved = useRef<Council | null>(null);
  const council: Council = edited.value ?? {
    personas: page.seats.map((seat) => seat.persona),
    options: page.options.map((option) => option.label),
    rounds: page.summary.rounds,
  };
  const edit = (change: Partial<Council>) => {
    edited.value = { ...council, ...change };
  };
  const save = () =>
    attempt(async () => {
      const next = edited.peek();
      if (!next || next === saved.current) return;
      await perform("Changed the council", () => call("council/seat", { debate, ...next }));
      saved.current = next;
      reload();
    });
  useLayoutEffect(() => {
    if (edited.peek() === saved.current) edited.value = null;
  }, [page]);
  useLayoutEffect(() => {
    const flush = async () => void (await save());
    unsavedWork.add(flush);
    return () => {
      unsavedWork.delete(flush);
      flush();
    };
  }, []);
  return { council, edit, save };
}

interface Props {
  page: DebatePage;
  reload: () => void;
  start: (name: "council/run" | "council/cast") => void;
}

export function Seating({ page, reload, start }: Props) {
  const { council, edit, save } = useCouncil(page, reload);
  const { personas, options, rounds } = council;
  const commit = (change: Partial<Council>) => {
    edit(change);
    save();
  };
  const add = () => {
    let number = personas.length + 1;
    while (personas.some((it) => it.name === `Persona ${number}`)) number++;
    const blank = { name: `Persona ${number}`, brief: "", model: null, aspects: [], slug: "" };
    commit({ personas: [...personas, blank] });
  };
  const field = (persona: Persona, key: "name" | "brief" | "model" | "aspects") => ({
    class: "input",
    value: [persona[key]].flat().join(", "),
    onBlur: save,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
      const changed = { ...persona, [key]: key === "aspects" ? [value] : value };
      edit({ personas: personas.map((it) => (it === persona ? changed : it)) });
    },
  });
  return (
    <section class="box council-form" aria-label="Personas">
      <h3>Who sits on the council</h3>
      {personas.length < 2 && (
        <p class="muted">
          A debate needs at least two personas, whose stakes in the question differ.
        </p>
      )}
      <div class="personas">
        {personas.map((persona, place) => (
          <fieldset key={place} aria-label={`Seat ${place + 1}`}>
            <input aria-label="Name" {...field(persona, "name")} />
            <input aria-label="Model" placeholder="Usual model" {...field(persona, "model")} />
            <IconButton
              label={`Remove ${persona.name}`}
              icon={<X />}
              onClick={() => commit({ personas: personas.filter((it) => it !== persona) })}
            />
            <textarea
              aria-label="Brief"
              placeholder="What this persona protects and distrusts"
              {...field(persona, "brief")}
            />
            <input
              aria-label="Concerns"
              placeholder="Concerns, with commas between"
              {...field(persona, "aspects")}
            />
          </fieldset>
        ))}
      </div>
      <div class="row">
        <button type="button" class="button" onClick={add}>
          <Plus /> Add a persona
        </button>
        <button
          type="button"
          class="button"
          onClick={async () => (await save()) && start("council/cast")}
        >
          <Sparkles /> {personas.length ? "Suggest others instead" : "Suggest personas"}
        </button>
      </div>
      <label class="field">
        <span>Options</span>
        <textarea
          class="input"
          placeholder="One on each line. Leave it empty for an open question."
          value={options.join("\n")}
          onInput={(event) => edit({ options: event.currentTarget.value.split("\n") })}
          onBlur={save}
        />
      </label>
      <footer>
        <Segments
          label="Rounds"
          value={String(rounds)}
          choices={ROUNDS}
          onChange={(count) => commit({ rounds: Number(count) })}
        />
        <span class="count spacer">
          {personas.length > 1 && `${personas.length * rounds + 1} runs of your Claude Code`}
        </span>
        <button
          type="button"
          class="button primary"
          disabled={personas.length < 2}
          onClick={async () => (await save()) && start("council/run")}
        >
          <Play /> Start the debate
        </button>
      </footer>
    </section>
  );
}
