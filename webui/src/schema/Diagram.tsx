import "./schema.css";
import { useSignal } from "@preact/signals";
import { useId, useMemo } from "preact/hooks";
import type { ForeignKey, Schema } from "../api/types";
import { type Box, curve, HEAD, layOut, ROW } from "./layout";

const LEAST_SCALE = 0.75;

function Table({ box, keys, onPoint }: { box: Box; keys: ForeignKey[]; onPoint: () => void }) {
  const { table, x, y, width, height } = box;
  const refers = (name: string) => keys.some((it) => it.table === table.name && it.column === name);
  return (
    <g
      class={table.columns.length ? "table" : "table elsewhere"}
      transform={`translate(${x} ${y})`}
      onPointerEnter={onPoint}
    >
      <rect width={width} height={height} rx="7" />
      <text class="name" x="10" y={HEAD / 2}>
        {table.name}
      </text>
      {table.columns.length > 0 && <path class="rule" d={`M0 ${HEAD}h${width}`} />}
      {table.columns.map((column, row) => (
        <g key={row} transform={`translate(0 ${HEAD + (row + 0.5) * ROW})`}>
          {column.remark && <title>{column.remark}</title>}
          <text class="mark" x="8">
            {column.is_key ? "PK" : refers(column.name) && "FK"}
          </text>
          <text
            class={column.name.startsWith(".") ? "subfield" : column.remark && "remarked"}
            x={column.name.startsWith(".") ? 36 : 28}
          >
            {column.name}
          </text>
          <text class="type" x={width - 10}>
            {column.type}
          </text>
        </g>
      ))}
    </g>
  );
}

export function Diagram({ schema }: { schema: Schema }) {
  const { boxes, width, height } = useMemo(() => layOut(schema), [schema]);
  const pointed = useSignal("");
  const arrow = useId();
  const inWords = (key: ForeignKey) => `${key.table}.${key.column} refers to ${key.to_table}`;
  const names = schema.tables.map((table) => table.name).join(", ");
  return (
    <>
      {boxes.size > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide diagram scrolls by keyboard.
        <div tabIndex={0}>
          <svg
            viewBox={`0 0 ${width} ${height}`}
            style={{ maxWidth: `${width}px`, minWidth: `${width * LEAST_SCALE}px` }}
            role="img"
            aria-label={[`Tables: ${names}`, ...schema.keys.map(inWords)].join(". ")}
            onPointerLeave={() => {
              pointed.value = "";
            }}
          >
            <marker id={arrow} refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">
              <path d="M0 0 6 3 0 6z" />
            </marker>
            {schema.keys.map((key) => {
              const [from, to] = [boxes.get(key.table), boxes.get(key.to_table)];
              const isLit = key.table === pointed.value || key.to_table === pointed.value;
              return (
                from &&
                to && (
                  <path
                    key={Object.values(key).join()}
                    class={isLit ? "relation lit" : "relation"}
                    d={curve(key, from, to)}
                    marker-end={`url(#${arrow})`}
                  />
                )
              );
            })}
            {[...boxes].map(([name, box]) => (
              <Table
                key={name}
                box={box}
                keys={schema.keys}
                onPoint={() => {
                  pointed.value = name;
                }}
              />
            ))}
          </svg>
        </div>
      )}
      {schema.unread.map((line) => (
        <p key={line} class="embed-card">
          Not drawn, as its SQL cannot be read: <code>{line}</code>
        </p>
      ))}
    </>
  );
}
