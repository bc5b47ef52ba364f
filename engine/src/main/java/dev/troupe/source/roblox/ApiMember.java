package dev.troupe.source.roblox;

import org.jspecify.annotations.Nullable;

/** Something that scripts can reach on an Instance. */
public sealed interface ApiMember {
  /** The class that declares it. */
  String owner();

  /**
   * A property.
   *
   * @param name its present name, if it was sought by an old one
   * @param type the name of a datatype or, if {@code isEnum}, of an enum
   * @param initial what a new Instance holds, as a map from the name of a datatype to its parts;
   *     null if the engine works it out
   */
  record Property(
      String owner,
      String name,
      String type,
      boolean isEnum,
      boolean isReadOnly,
      @Nullable Object initial)
      implements ApiMember {}

  record Method(String owner) implements ApiMember {}

  record Event(String owner) implements ApiMember {}

  record Callback(String owner) implements ApiMember {}
}
