package dev.troupe.backend.lune;

import dev.troupe.backend.harness.Values;
import dev.troupe.model.block.Block;
import dev.troupe.project.files.Workspace;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What each block has had to ask before, such as for a module that it requires by Instance. Next
 * time fresh answers go with its job, which saves the round trips. Thread-safe.
 */
final class QuestionHistory {
  /** These name files, so they mean the same in any run. */
  private static final Set<String> FORESEEABLE = Set.of("module", "resolve", "locate");

  private static final int MAX_BLOCKS = 10_000;
  private static final int MAX_QUESTIONS_PER_BLOCK = 64;

  private final LinkedHashMap<String, Set<List<?>>> asked = new LinkedHashMap<>(16, 0.75f, true);

  synchronized List<Values> of(Workspace workspace, Block block) {
    Set<List<?>> questions = asked.get(keyOf(workspace, block));
    return questions == null ? List.of() : questions.stream().map(Values::new).toList();
  }

  synchronized void note(Workspace workspace, Block block, Values question) {
    if (FORESEEABLE.contains(question.text(0))) {
      var questions = asked.computeIfAbsent(keyOf(workspace, block), _ -> new LinkedHashSet<>());
      if (questions.size() < MAX_QUESTIONS_PER_BLOCK) {
        questions.add(question.items());
      }
      if (asked.size() > MAX_BLOCKS) {
        asked.pollFirstEntry();
      }
    }
  }

  private static String keyOf(Workspace workspace, Block block) {
    return String.join("\n", workspace.root().toString(), block.recipe().suite(), block.label());
  }
}
