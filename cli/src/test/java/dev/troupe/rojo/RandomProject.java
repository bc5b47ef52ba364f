package dev.troupe.rojo;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.input.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Writes a valid Rojo project that mixes every rule for files, folders and project nodes. */
final class RandomProject {
  private static final List<String> NAMES =
      List.of("a", "b", "Main", "x.spec", "é z", ".hid", "a.b");
  private static final List<String> ENDINGS =
      List.of(
          ".lua",
          ".luau",
          ".server.lua",
          ".client.luau",
          ".plugin.lua",
          ".json",
          ".jsonc",
          ".toml",
          ".yml",
          ".yaml",
          ".txt",
          ".csv",
          ".model.json",
          ".meta.json",
          ".md",
          ".odd",
          ".project.json");
  private static final List<String> INITS =
      List.of(
          "init.lua",
          "init.luau",
          "init.server.luau",
          "init.client.lua",
          "init.plugin.luau",
          "init.csv",
          "init.spec.lua",
          "init.json");
  private static final List<String> GLOBS =
      List.of(
          "**/*.spec.*",
          "*.txt",
          "src/*/a*",
          "**/b",
          "!**/a.*",
          "**/*.{toml,yml}",
          "src/**/Main*",
          "**/[ab].json",
          "!src/*.spec.lua",
          "**/a/**");

  private final Random random;
  private final Path root;

  private RandomProject(long seed, Path root) {
    random = new Random(seed);
    this.root = root;
  }

  static void write(long seed, Path root) {
    var maker = new RandomProject(seed, root);
    var tree = new LinkedHashMap<String, Object>(Map.of("$className", "DataModel"));
    tree.put("ReplicatedStorage", Map.of("Shared", maker.node("", "src", 3)));
    tree.put("StarterPlayer", Map.of("StarterPlayerScripts", maker.node("", "client", 1)));
    tree.put(maker.pick(List.of("Workspace", "NoService")), maker.node("", "other", 1));
    maker.project("default.project.json", tree);
  }

  private Map<String, Object> node(String base, String folder, int depth) {
    folder(base + folder, depth);
    var node = new LinkedHashMap<String, Object>();
    node.put("$path", pick(List.of(folder, "./" + folder, Map.of("optional", folder))));
    if (random.nextBoolean()) {
      node.put(pick(NAMES), Map.of("$className", "Part"));
      node.put("Gone", Map.of("$path", Map.of("optional", "gone")));
    }
    return node;
  }

  private void project(String path, Map<String, Object> tree) {
    var project = new LinkedHashMap<String, Object>(Map.of("tree", tree));
    if (random.nextBoolean()) {
      project.put("name", "Named");
    }
    project.put("emitLegacyScripts", random.nextBoolean());
    project.put(
        "globIgnorePaths",
        random.ints(random.nextInt(4), 0, GLOBS.size()).mapToObj(GLOBS::get).toList());
    var rules = new ArrayList<Object>();
    if (random.nextBoolean()) {
      rules.add(
          Map.of(
              "pattern",
              "*.odd",
              "use",
              pick(List.of("moduleScript", "text", "legacyClientScript"))));
      rules.add(
          Map.of("pattern", "**/*.md", "exclude", "**/a.*", "use", "text", "suffix", ".b.md"));
      rules.add(Map.of("pattern", "*.yaml", "use", "ignore"));
    }
    project.put("syncRules", rules);
    TextFile.replace(root.resolve(path), new ObjectMapper().valueToTree(project).toString());
  }

  private void folder(String path, int depth) {
    file(path + "/.gitkeep");
    switch (random.nextInt(5)) {
      case 0, 1 -> List.of(pick(INITS), pick(INITS)).forEach(init -> file(path + "/" + init));
      case 2 ->
          TextFile.replace(root.resolve(path + "/init.meta.json"), "{\"className\": \"Tool\"}");
      default -> {}
    }
    for (String name : NAMES) {
      String child = path + "/" + name;
      int kind = random.nextInt(10);
      if (kind < 7) {
        file(child + pick(ENDINGS));
      }
      if (depth > 0 && kind % 4 == 0) {
        folder(child, depth - 1);
      } else if (depth > 0 && kind == 9) {
        project(child + "/default.project.json", node(child + "/", "src", depth - 1));
        file(child + "/hidden.lua");
      }
    }
  }

  private void file(String path) {
    String text = "";
    if (path.endsWith(".project.json")) {
      text = "{\"tree\": {\"$className\": \"Model\"}}";
    } else if (path.endsWith(".model.json")) {
      text =
          pick(
              List.of(
                  " ", "{\"ClassName\": \"Model\", \"children\": [{\"className\": \"Part\"}]}"));
    } else if (path.contains(".json")) {
      text = "{ /* empty */ }";
    } else if (path.endsWith("ml")) {
      text = path.endsWith(".toml") ? "a = 1" : "a: 1";
    }
    TextFile.replace(root.resolve(path), text);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
