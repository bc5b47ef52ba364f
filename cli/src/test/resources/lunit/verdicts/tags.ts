import { Tag } from "@rbxts/lunit";

export const PARALLEL = "Parallel";
export const Slow = Tag("SLOW");
