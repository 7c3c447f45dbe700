import mermaid from "mermaid";

export type Drawing = { svg: string; width: number } | { cause: string };

self.onmessage = async ({ data: code, ports: [answer] }: MessageEvent<string>) => {
  const drawing: Drawing = await mermaid.render("diagram", code).then(
    ({ svg, width }) => ({ svg, width }),
    (error: Error) => ({ cause: error.message.split("\n")[0] ?? "" }),
  );
  answer?.postMessage(drawing);
};
