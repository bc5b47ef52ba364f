package dev.troupe.model.result;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import java.util.List;
import java.util.Map;

/**
 * A block's final account.
 *
 * @param output what each spec printed outside its tests, by path
 */
public record BlockResult(
    Block block,
    List<TestResult> tests,
    Map<String, String> output,
    List<Doubt> doubts,
    Ending ending,
    boolean focusUsed,
    long micros) {
  /** An account with no doubts. */
  public BlockResult(
      Block block,
      List<TestResult> tests,
      Map<String, String> output,
      Ending ending,
      boolean focusUsed,
      long micros) {
    this(block, tests, output, List.of(), ending, focusUsed, micros);
  }

  public BlockResult with(List<TestResult> others) {
    return new BlockResult(block, others, output, doubts, ending, focusUsed, micros);
  }

  public BlockResult withDoubts(List<Doubt> others) {
    return new BlockResult(block, tests, output, others, ending, focusUsed, micros);
  }

  /** The same account under another description of the block. */
  public BlockResult of(Block other) {
    return new BlockResult(other, tests, output, doubts, ending, focusUsed, micros);
  }

  public boolean hasFailure() {
    for (TestResult test : tests) {
      if (test.failed()) {
        return true;
      }
    }
    return false;
  }

  /** Whether the backend, rather than a spec, is why the block has no proper ending. */
  public boolean isBroken() {
    return ending.kind() == Ending.Kind.BROKEN || ending.kind() == Ending.Kind.LOST;
  }

  /** Whether every test of the spec was selected, and the block ran to its end. */
  public boolean ranWhole(Target target) {
    return ending.kind() == Ending.Kind.FINISHED
        && !target.narrowed()
        && block.recipe().filter() == null
        && block.recipe().mode() != Recipe.Mode.COLLECT;
  }

  public List<TestResult> testsOf(Target target) {
    return block.targets().size() == 1
        ? tests
        : tests.stream().filter(result -> result.test().spec().equals(target.path())).toList();
  }
}
