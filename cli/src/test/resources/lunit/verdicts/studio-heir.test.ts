import { Tag } from "@rbxts/lunit";
import Parent from "./studio.test";

@Tag("Studio")
class HasOnlyInheritedTests extends Parent {}

export = HasOnlyInheritedTests;
