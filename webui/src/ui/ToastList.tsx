import { X } from "lucide-preact";
import { IconButton } from "./IconButton";
import { dismiss, toasts } from "./toasts";

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div
          key={toast.text}
          class={`toast ${toast.failed ? "failed" : ""}`}
          role={toast.failed ? "alert" : undefined}
        >
          {toast.text}
          {toast.action && (
            <button
              type="button"
              class="button small"
              onClick={() => {
                dismiss(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </button>
          )}
          <IconButton small label="Dismiss" icon={<X />} onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
