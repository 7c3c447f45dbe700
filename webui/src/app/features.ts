import type { Feature } from "./feature";

export function features(): Feature[] {
  return Object.values(
    import.meta.glob<Feature>("../*/feature.tsx", { eager: true, import: "default" }),
  );
}

export function inOrder<T extends { order: number }>(
  pick: (feature: Feature) => T[] | undefined,
): T[] {
  return features()
    .flatMap((feature) => pick(feature) ?? [])
    .sort((a, b) => a.order - b.order);
}
