package dev.troupe.source.syntax;

import java.util.List;

/**
 * The Instances that a file reaches by a path that it spells out, perhaps through locals. A path
 * starts with {@link #SCRIPT} or {@link #GAME}. Each later step is a child's name, {@link #PARENT},
 * or {@link #ANCESTOR} and a name.
 *
 * @param strings what it requires by a string instead
 * @param handled the Instances that it does something else with, such as list or pass on
 * @param dynamic whether it could require or read any other script
 */
public record InstanceUses(
    List<List<String>> required,
    List<String> strings,
    List<List<String>> handled,
    boolean dynamic) {
  public static final String SCRIPT = "script";
  public static final String GAME = "game";
  public static final String PARENT = "Parent";

  /** Comes before the name of an ancestor, which no name of a file can. */
  public static final String ANCESTOR = "/";
}
