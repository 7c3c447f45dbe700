import { CallError } from "../api/client";
import { perform } from "../app/history";
import { SettingField } from "./SettingField";

interface Props {
  label: string;
  value: number | null;
  /** How much is saved for each 1 that is typed. */
  unit?: number;
  least?: number;
  placeholder?: string;
  help: string;
  /** Gets null for an empty field, which asks for the default. */
  save: (value: number | null) => Promise<{ result: unknown; undo: number | null }>;
  reload: () => Promise<void>;
}

export function NumberField({ value, unit = 1, least = 1, save, ...field }: Props) {
  const saveText = async (text: string) => {
    if (text && !(/^\d{1,9}$/.test(text) && Number(text) >= least))
      throw new CallError(`Type a whole number, ${least} or more.`);
    await perform(`Changed “${field.label}”`, () => save(text ? Number(text) * unit : null));
  };
  return (
    <SettingField {...field} value={value === null ? "" : String(value / unit)} save={saveText} />
  );
}
