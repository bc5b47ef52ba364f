package dev.troupe.source.graph;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Touch;
import dev.troupe.project.files.Digest;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.resolve.Resolver;
import dev.troupe.source.resolve.Unresolved;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.rojo.StringRequires;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Words what a block asks of its project as a {@link Touch}, and asks again what an earlier run
 * did. Each answer is hashed once for each run, however many blocks want it. Thread-safe.
 */
public final class Touches {
  /** A question is one of these, and then what it is about. */
  private static final char READ = 'r';

  private static final char RESOLVE = 'q';
  private static final char LOCATE = 'l';
  private static final char INSTANCE = 'i';
  private static final char CHILDREN = 'c';

  /** Parts two names, neither of which can hold it. */
  private static final String GAP = "\0";

  private final Workspace workspace;
  private final Recipe recipe;
  private final Resolver resolver;
  private final Map<String, Touch> answered = new ConcurrentHashMap<>();

  /** The commonest questions by their parts, which spares wording them for each block. */
  private final Map<String, Touch> reads = new ConcurrentHashMap<>();

  private final Map<String, Map<String, Touch>> requires = new ConcurrentHashMap<>();
  private final Map<RojoNode, Optional<String>> addresses = new ConcurrentHashMap<>();

  private Touches(Workspace workspace, Recipe recipe, Resolver resolver) {
    this.workspace = workspace;
    this.recipe = recipe;
    this.resolver = resolver;
  }

  public static Touches of(Workspace workspace, Recipe recipe) {
    var resolver = Resolver.of(workspace, recipe);
    Object project = recipe.options().getOrDefault(RojoTree.OPTION, "");
    Object place = recipe.options().getOrDefault(RojoTree.PLACE_OPTION, "");
    return workspace.derived(
        List.of(Touches.class, resolver, recipe.host(), project, place),
        Touches.class,
        () -> new Touches(workspace, recipe, resolver));
  }

  public Touch read(String path) {
    Touch known = reads.get(path);
    if (known == null) {
      known = ask(READ + path);
      reads.put(path, known);
    }
    return known;
  }

  public Touch resolve(String from, String request) {
    Map<String, Touch> ofFile = requires.get(from);
    if (ofFile == null) {
      ofFile = new ConcurrentHashMap<>();
      requires.put(from, ofFile);
    }
    Touch known = ofFile.get(request);
    if (known == null) {
      known = ask(RESOLVE + from + GAP + request);
      ofFile.put(request, known);
    }
    return known;
  }

  public Touch locate(String module) {
    return ask(LOCATE + module);
  }

  /** A node's own properties, or else its children. Null if a later run could not find the node. */
  public @Nullable Touch look(RojoNode node, boolean atChildren) {
    String address = addressOf(node);
    return address == null ? null : ask((atChildren ? CHILDREN : INSTANCE) + address);
  }

  /** Whether this run's files give the same answer. */
  public boolean stillHolds(Touch touch) {
    return ask(touch.question()).answer() == touch.answer();
  }

  /** The file whose content a touch is of, if any. */
  public static @Nullable String fileOf(Touch touch) {
    return touch.question().charAt(0) == READ ? touch.question().substring(1) : null;
  }

  /** The paths, present or not, that decide where the require of a touch leads, if it is of one. */
  public List<String> consultedFor(Touch touch) {
    var consulted = new ArrayList<String>();
    if (touch.question().charAt(0) == RESOLVE) {
      String[] parts = touch.question().substring(1).split(GAP, 2);
      try {
        var _ = resolver.resolve(parts[0], parts[1], consulted::add);
      } catch (Unresolved _) {
        // What was consulted is what could mend it.
      }
    }
    return consulted;
  }

  /** The folder whose entries a touch is of, if any. */
  public @Nullable String folderOf(Touch touch) {
    try {
      RojoNode node =
          touch.question().charAt(0) == CHILDREN ? nodeAt(touch.question().substring(1)) : null;
      return node == null ? null : node.folder();
    } catch (ToolError _) {
      return null;
    }
  }

  private Touch ask(String question) {
    Touch known = answered.get(question);
    if (known == null) {
      known = new Touch(question, answerTo(question.charAt(0), question.substring(1)));
      answered.put(question, known);
    }
    return known;
  }

  private long answerTo(char kind, String subject) {
    try {
      return kind == READ
          ? workspace.read(subject).digest().low()
          : Digest.of(kind == RESOLVE ? resolved(subject) : described(kind, subject)).low();
    } catch (ToolError | Unresolved _) {
      // An absence is an answer too, which a spec may have caught.
      return 0;
    }
  }

  private String resolved(String subject) {
    String[] parts = subject.split(GAP, 2);
    return recipe.host() == Host.ROBLOX
        ? new StringRequires(workspace, tree(), resolver).resolve(parts[0], parts[1])
        : resolver.resolve(parts[0], parts[1]);
  }

  private String described(char kind, String subject) {
    RojoNode node = kind == LOCATE ? tree().locate(subject) : nodeAt(subject);
    if (node == null) {
      return "absent";
    }
    var text = new StringBuilder();
    for (RojoNode each :
        kind == INSTANCE ? List.of(node) : kind == LOCATE ? node.path() : node.children()) {
      text.append(
          Arrays.asList(
              each.name(),
              each.className(),
              each.file(),
              each.link(),
              each.kind(),
              each.isLeaf(),
              each.parent() == null,
              each.properties(),
              each.attributes()));
    }
    return text.toString();
  }

  /** A file or folder, or nothing for the root, and then the names that lead down from its node. */
  private @Nullable String addressOf(RojoNode node) {
    Optional<String> known = addresses.get(node);
    if (known == null) {
      RojoNode parent = node.parent();
      String place = node.folder() != null ? node.folder() : node.file();
      String address = null;
      if (node.equals(tree().root())) {
        address = "";
      } else if (place != null && node.equals(tree().locate(place))) {
        address = "/" + place;
      } else if (parent != null && node.equals(parent.child(node.name()))) {
        String above = addressOf(parent);
        address = above == null ? null : above + GAP + node.name();
      }
      known = Optional.ofNullable(address);
      addresses.put(node, known);
    }
    return known.orElse(null);
  }

  private @Nullable RojoNode nodeAt(String address) {
    String[] steps = address.split(GAP, -1);
    RojoNode node = steps[0].isEmpty() ? tree().root() : tree().locate(steps[0].substring(1));
    for (int step = 1; node != null && step < steps.length; step++) {
      node = node.child(steps[step]);
    }
    return node;
  }

  private RojoTree tree() {
    return RojoTree.of(workspace, recipe);
  }
}
