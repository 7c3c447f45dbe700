import { signal, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChild, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./IconButton";
import { refusal, toast } from "./toasts";

const open = signal<(() => ComponentChild) | null>(null);

export function openDialog(content: () => ComponentChild): void {
  open.value = content;
}

export function closeDialog(): void {
  // Closing it natively returns the focus to where it was.
  document.querySelector("dialog")?.close();
  open.value = null;
}

export function DialogHost() {
  return <>{open.value?.()}</>;
}

interface Props {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const isEdited = useRef(false);
  useLayoutEffect(() => {
    ref.current?.showModal();
    const first = ref.current?.querySelector<HTMLInputElement>("[data-first]");
    first?.focus();
    first?.select();
  }, []);
  return (
    <dialog
      ref={ref}
      class={wide ? "wide" : ""}
      aria-label={title}
      onCancel={closeDialog}
      onInput={() => {
        isEdited.current = true;
      }}
      // A stray click must not drop what was typed.
      onPointerDown={(event) => event.target === ref.current && !isEdited.current && closeDialog()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <IconButton label="Close" icon={<X />} onClick={closeDialog} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface FormProps extends Props {
  submit: string;
  /** Gets the named inputs' values. If it is refused, the dialog stays and says why. */
  onSubmit: (value: (name: string) => string) => Promise<unknown>;
}

export function FormDialog({ submit, onSubmit, children, ...rest }: FormProps) {
  const error = useSignal("");
  const busy = useSignal(false);
  const send = async (form: HTMLFormElement) => {
    const data = new FormData(form);
    busy.value = true;
    try {
      await onSubmit((name) => String(data.get(name) ?? "").trim());
      if (form.isConnected) closeDialog(); // Or it would close the one that was opened since.
    } catch (cause) {
      if (form.isConnected) error.value = refusal(cause);
      else toast(refusal(cause), { failed: true });
    } finally {
      busy.value = false;
    }
  };
  return (
    <Dialog {...rest}>
      <form
        aria-busy={busy.value}
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy.value) send(event.currentTarget);
        }}
      >
        {children}
        {error.value && (
          <p class="error" role="alert">
            {error.value}
          </p>
        )}
        <footer>
          <button type="button" class="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" class="button primary">
            {submit}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

interface FieldProps {
  label: string;
  name: string;
  initial?: string;
  placeholder?: string;
  help?: string;
  first?: boolean;
  required?: boolean;
}

export function Field({ label, initial, help, first, ...rest }: FieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        class="input"
        autocomplete="off"
        defaultValue={initial}
        data-first={first || undefined}
        {...rest}
      />
      {help && <small>{help}</small>}
    </label>
  );
}
