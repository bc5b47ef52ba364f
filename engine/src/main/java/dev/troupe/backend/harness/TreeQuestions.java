package dev.troupe.backend.harness;

import static java.util.Objects.requireNonNull;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.resolve.Resolver;
import dev.troupe.source.rojo.DataModules;
import dev.troupe.source.rojo.FileKind;
import dev.troupe.source.rojo.MissingChildAdvice;
import dev.troupe.source.rojo.Model;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.rojo.StringRequires;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers what the {@code roblox} host asks about the Rojo tree.
 *
 * <ul>
 *   <li>{@code tree}: the DataModel's node.
 *   <li>{@code children(id)}: a node's children.
 *   <li>{@code child(id, name)}: the first of those that has the name, or false.
 *   <li>{@code locate(module)}: the nodes from below the DataModel down to a module. If the project
 *       leaves the module out, the first is {@code detached} and has no parent.
 *   <li>{@code details(id)}: a node's properties and its attributes, as Rojo's JSON has them.
 *   <li>{@code model(id)}: the items of a node that {@code isUnopened}, which may lack its class.
 *   <li>{@code item(id, number)}: the details of one of those.
 *   <li>{@code saved(id)}: the details that the place file gives a node that {@code isSaved}.
 *   <li>{@code referent(number)}: as {@code locate}, for a reference among those; empty for nil.
 *   <li>{@code source(module)}: a script's text.
 *   <li>{@code data(module)}: what a module that is {@code data} returns.
 *   <li>{@code absent(id, name)}: why a node has no such child and what to do, if that is known.
 * </ul>
 *
 * A node has {@code id}, {@code name} and {@code className}; a script has its {@code module} id. A
 * {@code link} is the module that a node only passes on. A {@code leaf} has no children, and only a
 * node that is {@code detailed} has details.
 */
final class TreeQuestions {
  private final Workspace workspace;
  private final RojoTree tree;
  private final StringRequires requires;

  TreeQuestions(Workspace workspace, Recipe recipe) {
    this.workspace = workspace;
    tree = RojoTree.of(workspace, recipe);
    requires = new StringRequires(workspace, tree, Resolver.of(workspace, recipe));
  }

  List<?> answer(Values question) {
    return switch (question.text(0)) {
      case "resolve" -> List.of(requires.resolve(question.text(1), question.text(2)));
      case "tree" -> List.of(describe(tree.root()));
      case "children" -> List.of(children(tree.node(question.whole(1))));
      case "child" -> {
        RojoNode child = tree.node(question.whole(1)).child(question.text(2));
        yield List.of(child == null ? false : describe(child));
      }
      case "locate" -> List.of(wayTo(located(question.text(1))));
      case "details" -> details(tree.node(question.whole(1)));
      case "model" -> List.of(model(question).items().stream().map(this::describe).toList());
      case "item" -> listOf(model(question).details(question.whole(2)));
      case "saved" -> listOf(tree.node(question.whole(1)).savedDetails());
      case "referent" -> List.of(wayTo(tree.savedAs(question.whole(1))));
      case "source" -> List.of(text(question.text(1)));
      case "data" -> Collections.singletonList(data(question.text(1)));
      case "absent" ->
          Collections.singletonList(
              MissingChildAdvice.explain(
                  workspace, tree.node(question.whole(1)), question.text(2)));
      default -> throw new IllegalArgumentException("the harness asked " + question.text(0));
    };
  }

  private RojoNode located(String module) {
    RojoNode node = tree.locate(module);
    if (node == null) {
      throw new ToolError("Rojo makes no Instance of " + module + ", so it has no script");
    }
    return node;
  }

  private List<?> wayTo(@Nullable RojoNode node) {
    return node == null ? List.of() : node.path().stream().map(this::describe).toList();
  }

  private static List<?> listOf(Model.Details details) {
    return List.of(details.properties(), details.attributes());
  }

  private List<?> children(RojoNode node) {
    // Every block of a library asks about the same folders.
    return workspace.derived(
        node, List.class, () -> node.children().stream().map(this::describe).toList());
  }

  private List<?> details(RojoNode node) {
    var properties = new HashMap<>(node.properties());
    if (node.kind() == FileKind.TEXT) {
      properties.putIfAbsent("Value", text(requireNonNull(node.file())));
    }
    if (node.link() != null) {
      properties.put("Source", "return require(%s)".formatted(located(node.link()).pathFrom(node)));
    }
    node.references().forEach((name, target) -> properties.put(name, Map.of("Way", wayTo(target))));
    return List.of(properties, node.attributes());
  }

  private String text(String file) {
    return workspace.read(file).text().replace("\r\n", "\n");
  }

  private Model model(Values question) {
    RojoNode node = tree.node(question.whole(1));
    node.requireValid();
    return Model.of(workspace, node);
  }

  private Map<String, Object> describe(Model.Item item) {
    return Map.of(
        "name", item.name(),
        "className", item.className(),
        "parent", item.parent(),
        "isTagged", item.isTagged());
  }

  private @Nullable Object data(String module) {
    RojoNode node = tree.locate(module);
    FileKind kind = node == null ? null : node.kind();
    return DataModules.read(
        workspace,
        module,
        requireNonNull(kind != null && kind.isData() ? kind : DataModules.kindOf(module)));
  }

  private Map<String, Object> describe(RojoNode node) {
    var facts = new HashMap<String, Object>();
    facts.put("id", node.id());
    facts.put("name", node.name());
    if (node.isModel() || node.fault() != null) {
      facts.put("isUnopened", true);
    }
    if (node.link() != null) {
      facts.put("link", node.link());
    }
    // The project gives a service its class.
    if (node.fault() == null && (!node.isModel() || !node.className().equals("Model"))) {
      facts.put("className", node.className());
    }
    FileKind kind = node.kind();
    if (kind != null && (kind.isScript() || kind.isData())) {
      facts.put("module", requireNonNull(node.file()));
    }
    if (kind != null && kind.isData()) {
      facts.put("data", true);
    }
    if (node.isLeaf()) {
      facts.put("leaf", true);
    }
    if (kind == FileKind.TEXT
        || node.link() != null
        || !node.properties().isEmpty()
        || !node.attributes().isEmpty()) {
      facts.put("detailed", true);
    }
    Model.Item saved = node.savedItem();
    if (saved != null) {
      facts.put("isSaved", true);
      if (saved.isTagged()) {
        facts.put("detailed", true);
      }
    }
    if (node.parent() == null && node != tree.root()) {
      facts.put("detached", true);
    }
    return facts;
  }
}
