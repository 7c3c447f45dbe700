import { Ellipsis, Trash2, X } from "lucide-preact";
import { FieldPicker, fieldItems } from "../task/pickers";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { deleteTasks } from "./actions";
import { FIELD_KEYS } from "./keys";
import { clearSelection, selected } from "./selection";

const IN_SIGHT = ["status", "priority", "assignee", "tags", "due"];

export function SelectionBar() {
  const keys = [...selected.value];
  if (!keys.length) return null;
  return (
    <div class="selection-bar" role="toolbar" aria-label="Selected tasks">
      <b role="status">{keys.length.toLocaleString()} selected</b>
      {Object.values(FIELD_KEYS)
        .filter(([field]) => IN_SIGHT.includes(field))
        .map(([field, label]) => (
          <button
            key={field}
            type="button"
            class="button quiet"
            {...opens(() => <FieldPicker keys={keys} field={field} />)}
          >
            {label}
          </button>
        ))}
      <IconButton
        label="Other fields"
        icon={<Ellipsis />}
        {...opens(() => <Menu label="Set" search="Set…" items={fieldItems(keys, true)} />)}
      />
      <IconButton label="Delete these tasks" icon={<Trash2 />} onClick={() => deleteTasks(keys)} />
      <IconButton label="Clear the selection" icon={<X />} onClick={clearSelection} />
    </div>
  );
}
