// Generated from the backend's annotations by `make types`.

export interface App {
  vault_id: string | null;
  vault: Folder | null;
  recent: Folder[];
  theme: "system" | "light" | "dark";
  zoom: number;
  has_window: boolean;
  documents: string;
}

export interface Board {
  revision: number;
  changed: string[] | null;
  tasks: Task[];
  tabs: Tab[];
  active: string;
  grid: Grid;
  card_props: Record<string, boolean>;
  card_props_scope: "shared" | "personal";
  problems: Problem[];
  people: Record<string, string>;
  today: string;
  is_gone: boolean;
}

export interface Body {
  text: string;
  hash: string;
}

export interface BodySave {
  outcome: "saved" | "stale" | "conflict";
  body: Body;
}

export interface FieldOptions {
  name: string;
  label: string;
  edits: string;
  groups: boolean;
  words: Group[];
  values: Group[];
}

export interface Folder {
  name: string;
  path: string;
  exists: boolean;
}

export interface Grid {
  column_field: string;
  lane_field: string | null;
  columns: Group[];
  lanes: Group[];
  cells: string[][][];
}

export interface Group {
  value: string;
  label: string;
  count: number;
}

export interface LogEntry {
  date: string | null;
  label: string;
  text: string;
}

export interface Problem {
  path: string;
  line: number | null;
  cause: string;
}

export interface RenderedBody {
  body: Body;
  html: string;
  log: LogEntry[];
}

export type Selection = [inc: string[], exc: string[]];

export interface Status {
  vault: string | null;
  revision: number;
  progress: [number, number] | null;
  failed: boolean;
  closing: boolean;
}

export interface Tab {
  view: View;
  count: number;
  fault: string | null;
}

export interface Task {
  key: string;
  id: string;
  path: string;
  source: string;
  title: string;
  status: string;
  description: string;
  priority: string | null;
  urgency: string | null;
  tags: string[];
  assignees: string[];
  version: string | null;
  start: string | null;
  due: string | null;
  created: string | null;
  updated: string | null;
  parent: string | null;
  feature: string | null;
  reach: number | null;
  impact: number | null;
  confidence: number | null;
  effort: number | null;
  rice: number | null;
  checked: number;
  checkboxes: number;
}

export interface VaultSettings {
  me: string | null;
  recognised_as: string | null;
  notes: string[] | null;
  home: string;
}

export interface View {
  id: string;
  name: string;
  scope: "shared" | "personal";
  removable: boolean;
  settings: Record<string, string | number | Selection>;
  overridden: string[];
}

export interface Calls {
  "app": {
    request: Record<string, never>;
    reply: App;
  };
  "app/choose-folder": {
    request: Record<string, never>;
    reply: string | null;
  };
  "app/flushed": {
    request: Record<string, never>;
    reply: null;
  };
  "app/look": {
    request: { theme: "system" | "light" | "dark"; zoom: number };
    reply: null;
  };
  "app/open-link": {
    request: { url: string };
    reply: null;
  };
  "board": {
    request: { view?: string | null; drafts?: Record<string, Record<string, string | number | Selection>> | null; since?: number };
    reply: Board;
  };
  "board/options": {
    request: Record<string, never>;
    reply: FieldOptions[];
  };
  "git/tracked": {
    request: Record<string, never>;
    reply: string[];
  };
  "git/untrack": {
    request: Record<string, never>;
    reply: null;
  };
  "settings": {
    request: Record<string, never>;
    reply: VaultSettings;
  };
  "settings/me": {
    request: { me: string | null };
    reply: { result: null; undo: number | null };
  };
  "settings/notes": {
    request: { notes: string[] | null };
    reply: { result: null; undo: number | null };
  };
  "tasks/body": {
    request: { task: string };
    reply: RenderedBody;
  };
  "tasks/create": {
    request: { title: string; view: string; draft: Record<string, string | number | Selection>; cell: Record<string, string> };
    reply: { result: string; undo: number | null };
  };
  "tasks/delete": {
    request: { task: string };
    reply: { result: string; undo: number | null };
  };
  "tasks/log": {
    request: { task: string; text: string };
    reply: { result: string; undo: number | null };
  };
  "tasks/save-body": {
    request: { task: string; text: string; base_hash: string; base_text?: string | null };
    reply: { result: BodySave; undo: number | null };
  };
  "tasks/set": {
    request: { task: string; changes: Record<string, string | string[] | null> };
    reply: { result: string; undo: number | null };
  };
  "undo": {
    request: { token: number };
    reply: { result: null; undo: number | null };
  };
  "vault/create": {
    request: { parent: string; name: string };
    reply: App;
  };
  "vault/forget": {
    request: { path: string };
    reply: App;
  };
  "vault/open": {
    request: { path: string };
    reply: App;
  };
  "vault/sample": {
    request: Record<string, never>;
    reply: App;
  };
  "views/activate": {
    request: { view: string };
    reply: null;
  };
  "views/card-props": {
    request: { scope: "shared" | "personal"; changes: Record<string, boolean> };
    reply: { result: null; undo: number | null };
  };
  "views/create": {
    request: { source: string | null; name: string; scope: "shared" | "personal"; changes: Record<string, string | number | Selection> };
    reply: { result: string; undo: number | null };
  };
  "views/delete": {
    request: { view: string };
    reply: { result: string; undo: number | null };
  };
  "views/move": {
    request: { view: string; target: string };
    reply: { result: string; undo: number | null };
  };
  "views/rename": {
    request: { view: string; name: string };
    reply: { result: string; undo: number | null };
  };
  "views/reset": {
    request: { view: string };
    reply: { result: string; undo: number | null };
  };
  "views/save": {
    request: { view: string; scope: "shared" | "personal"; changes: Record<string, string | number | Selection> };
    reply: { result: string; undo: number | null };
  };
}
