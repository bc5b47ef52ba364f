package dev.troupe.model.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A test as its spec declared it.
 *
 * @param groups the groups around it, outermost first
 * @param line in the spec, or 0 if unknown
 * @param facts what else its framework knows
 */
public record TestCase(
    String spec, List<Group> groups, String name, int line, Map<String, Object> facts) {
  /** Marks a failure that Troupe reports as a test, such as {@code (load)}. */
  private static final String FAULT = "fault";

  /** A {@code describe} or a class. Two of one name differ in {@code id}, within a block. */
  public record Group(int id, String name, int line, Map<String, Object> facts) {}

  public static TestCase fault(String spec, String name) {
    return new TestCase(spec, List.of(), name, 0, Map.of(FAULT, true));
  }

  public boolean isFault() {
    return facts.containsKey(FAULT);
  }

  /** Whether it stands for something that went wrong, and so is declared only where that did. */
  public boolean isFinding() {
    return facts.containsKey("finding");
  }

  /** The names of the groups or, for a fault, the spec: lest's {@code path}. */
  public List<String> path() {
    var names = new ArrayList<String>(groups.size() + 1);
    if (isFault()) {
      names.add(spec);
    }
    for (Group group : groups) {
      names.add(group.name);
    }
    return names;
  }

  /** The path and then the test's own name. */
  public List<String> names() {
    List<String> names = path();
    names.add(name);
    return names;
  }

  /**
   * Ids that survive edits elsewhere in a spec. Tests with the same names are told apart by order.
   */
  public static List<String> idsOf(List<TestCase> tests) {
    var seen = new HashMap<String, Integer>();
    var ids = new ArrayList<String>();
    for (TestCase test : tests) {
      String id = test.spec + "::" + String.join("::", test.names());
      int count = seen.merge(id, 1, Integer::sum);
      ids.add(count == 1 ? id : id + "#" + count);
    }
    return ids;
  }
}
