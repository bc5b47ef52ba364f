package dev.troupe.model.result;

import dev.troupe.model.block.Mutation;

/**
 * One change to a file, between two byte offsets.
 *
 * @param kind the name by which Stryker's reports know such a change
 * @param line where the change starts
 * @param statementLine where the statement around it starts, which is the line that coverage counts
 */
public record Mutant(
    String path, String kind, int start, int end, String replacement, int line, int statementLine) {
  public Mutation toMutation(long limitMs) {
    return new Mutation(path, start, end, replacement, limitMs);
  }
}
