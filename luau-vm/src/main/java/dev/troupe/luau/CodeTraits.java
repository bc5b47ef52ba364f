package dev.troupe.luau;

/**
 * What decides whether an optimisation is safe for some code, and worth its cost.
 *
 * @param writesGlobals whether it assigns a global, uses a library as a value, or names {@code
 *     getfenv}, {@code setfenv} or {@code loadstring}; true of code that does not parse
 * @param usesGlobalTable whether it names {@code _G}
 */
public record CodeTraits(boolean writesGlobals, boolean usesGlobalTable, boolean hasLoops) {
  /** From the bits of {@code code_traits.h}. */
  static CodeTraits of(int bits) {
    return new CodeTraits((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
  }
}
