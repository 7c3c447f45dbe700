import { useSignal } from "@preact/signals";
import { Check } from "lucide-preact";
import { type ComponentChild, Fragment } from "preact";
import { useRef } from "preact/hooks";
import { fold } from "./format";
import { closePopover } from "./Popover";

export interface Item {
  label: string;
  id?: string;
  title?: string;
  icon?: ComponentChild;
  hint?: ComponentChild;
  /** A second control on the row. */
  extra?: ComponentChild;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  divides?: boolean;
  staysOpen?: boolean;
  run: (event: { shiftKey: boolean }) => void;
}

interface Props {
  label: string;
  items: Item[];
  search?: string;
  /** The item to offer for typed text that names no other. */
  create?: (text: string) => Item;
  note?: string;
}

const MOST_SHOWN = 100;

function matches(items: Item[], text: string, create: Props["create"]): Item[] {
  const wanted = fold(text);
  if (!wanted) return items;
  const exact = items.filter((item) => fold(item.label) === wanted);
  const rest = items.filter((item) => fold(item.label).includes(wanted) && !exact.includes(item));
  return [
    ...exact,
    ...rest.slice(0, MOST_SHOWN - 2),
    ...(create && !exact.length ? [create(text)] : []),
  ];
}

export function Menu({ label, items, search, create, note }: Props) {
  const typed = useSignal("");
  const list = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const found = matches(items, typed.value.trim(), create);

  const choose = (item: Item, event: { shiftKey: boolean }) => {
    if (!item.staysOpen) closePopover();
    else if (typed.value) input.current?.focus();
    typed.value = "";
    item.run(event);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const stops = [...(list.current?.querySelectorAll<HTMLElement>(".menu-item:enabled") ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isInInput = event.target === input.current;
    if (step) {
      event.preventDefault();
      // From the search box the first row already counts as chosen.
      const place = isInInput ? 0 : stops.indexOf(event.target as HTMLElement);
      stops.at((place + step) % stops.length)?.focus();
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      const item = found[isInInput ? 0 : Number((event.target as HTMLElement).dataset.place)];
      if (item) choose(item, event);
    } else if (/^(\S|Backspace)$/.test(event.key)) input.current?.focus();
  };

  return (
    <>
      {search && (
        <input
          ref={input}
          class="menu-search"
          placeholder={search}
          aria-label={search}
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
          onKeyDown={onKeyDown}
        />
      )}
      <div ref={list} class="menu" role="menu" aria-label={label} onKeyDown={onKeyDown}>
        {found.slice(0, MOST_SHOWN).map((item, place) => (
          <Fragment key={item.id ?? item.label + item.title}>
            {item.divides && place > 0 && <hr />}
            <div class="menu-row">
              <button
                type="button"
                class={`menu-item ${item.danger ? "danger" : ""}`}
                {...(item.checked === undefined
                  ? { role: "menuitem" }
                  : {
                      role: item.staysOpen ? "menuitemcheckbox" : "menuitemradio",
                      "aria-checked": item.checked,
                    })}
                tabIndex={-1}
                title={item.title}
                disabled={item.disabled}
                data-place={place}
                onClick={(event) => choose(item, event)}
              >
                {item.icon}
                <span class="clipped">{item.label}</span>
                {item.hint !== undefined && <span class="count">{item.hint}</span>}
                {item.checked !== undefined && (
                  <span class="tick">{item.checked && <Check />}</span>
                )}
              </button>
              {item.extra}
            </div>
          </Fragment>
        ))}
        {!found.length && (
          <p class="menu-note">{create ? "Type to add one." : "Nothing to choose."}</p>
        )}
        {found.length > MOST_SHOWN && (
          <p class="menu-note">Type to find the other {found.length - MOST_SHOWN}.</p>
        )}
      </div>
      {note && <p class="menu-note">{note}</p>}
    </>
  );
}
