package dev.troupe.source.typescript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Digest;
import dev.troupe.project.files.Paths;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Every file that a compile could read or write, at one moment. A compile command can be anything,
 * so a file counts unless it is of a kind that only reports and people use.
 */
final class ProjectState {
  /** Larger files are assets, which are known by size and time rather than by content. */
  private static final long MAX_HASHED_BYTES = 4 << 20;

  private static final Set<String> NEVER_ENTERED = Set.of("node_modules", ".git");
  private static final String BUILD_INFO = ".tsbuildinfo";
  private static final Pattern NOT_CODE =
      Pattern.compile("(?i).*\\.(log|md|xml|html|lcov|info|rbxlx?(\\.lock)?|png|jpe?g|gif)");
  private static final Pattern SOURCE = Pattern.compile(".*\\.(tsx?|json|luau?)");
  private static final Pattern RUNTIME = Pattern.compile("(.*/)?(RuntimeLib|Promise)\\.luau?");
  private static final Pattern READ_BY_COMPILER = Pattern.compile(".*\\.(ts|json|c?js)");

  /** In a {@code tsconfig}: a scope that may be imported from, or a transformer's package. */
  private static final Pattern PACKAGE =
      Pattern.compile("(?:node_modules/(?=@)|\"transform\"\\s*:\\s*\")(@?\\w[\\w.-]*)");

  /** In a {@code tsconfig}: a path that may lead up, or to a hidden folder. */
  private static final Pattern DOTTED_PATH = Pattern.compile("\"(\\.\\.|\\.[^\"]*/[^\"]*)\"");

  /** What the package managers rewrite when they install anything. */
  private static final List<String> INSTALL_RECORDS =
      List.of(".package-lock.json", ".modules.yaml", ".yarn-integrity", "roblox-ts/package.json");

  private final Path root;
  private final String outDir;
  private final SortedMap<String, String> files = new TreeMap<>();
  private final Set<String> packages = new TreeSet<>(Set.of("@rbxts"));
  private final Set<String> ambient = new HashSet<>();
  private boolean reachesOutside;
  private final StringBuilder installed = new StringBuilder();

  private ProjectState(Path root, String outDir) {
    this.root = root;
    this.outDir = outDir;
  }

  static ProjectState of(Path root, String outDir) {
    var state = new ProjectState(root, outDir);
    state.walk(root, state::add);
    if (Paths.isOutside(outDir) || !counts(outDir)) {
      state.walk(root.resolve(outDir).normalize(), state::add);
    }
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      state.addDependencies(folder.resolve("node_modules"));
    }
    return state;
  }

  /** Whether a change to this project path could change what is compiled. */
  static boolean counts(String path) {
    List<String> names = List.of(path.split("/"));
    // Below the top, a hidden folder may hold sources, and a hidden file is mostly an editor's.
    return !NOT_CODE.matcher(path).matches()
        && !isHidden(names.getFirst())
        && names.stream().noneMatch(NEVER_ENTERED::contains)
        && (names.stream().noneMatch(ProjectState::isHidden) || SOURCE.matcher(path).matches());
  }

  /** Whether this project path is one that compiling writes. */
  static boolean isOutput(String path, String outDir) {
    return (!outDir.isEmpty() && Paths.isWithin(path, outDir))
        || path.endsWith(BUILD_INFO)
        || RUNTIME.matcher(path).matches();
  }

  String inputs() {
    return Digest.of(installed + digest(path -> !isOutput(path, outDir))).hex();
  }

  /** What can change how a file compiles without that file importing it. */
  String ambient() {
    return installed + digest(path -> ambient.contains(path) && !isOutput(path, outDir));
  }

  String outputs() {
    return digest(path -> isOutput(path, outDir) && !path.endsWith(BUILD_INFO));
  }

  String buildInfo() {
    return digest(path -> path.endsWith(BUILD_INFO));
  }

  List<Path> buildInfoFiles() {
    return files.keySet().stream()
        .filter(path -> path.endsWith(BUILD_INFO))
        .map(root::resolve)
        .toList();
  }

  /**
   * Whether no source was saved between {@code earlier} and now, when the compiler could miss it.
   */
  boolean hasSourcesOf(ProjectState earlier) {
    Predicate<String> isSource = path -> SOURCE.matcher(path).matches() && !isOutput(path, outDir);
    return installed.compareTo(earlier.installed) == 0
        && digest(isSource).equals(earlier.digest(isSource));
  }

  /** Whether a {@code tsconfig} leads to files that are not known here. */
  boolean reachesOutside() {
    return reachesOutside;
  }

  private String digest(Predicate<String> wanted) {
    var text = new StringBuilder();
    files.forEach((path, mark) -> text.append(wanted.test(path) ? path + "\0" + mark + "\0" : ""));
    return Digest.of(text.toString()).hex();
  }

  private void add(Path file, BasicFileAttributes attributes) {
    String path = Paths.of(root, file);
    if (attributes.size() > MAX_HASHED_BYTES) {
      files.put(path, stampOf(attributes));
      return;
    }
    try {
      byte[] content = Files.readAllBytes(file);
      files.put(path, Digest.of(content).hex());
      if (Paths.name(path).startsWith("tsconfig") && path.endsWith(".json")) {
        addConfig(Paths.parent(path), new String(content, UTF_8));
      } else if (path.endsWith(".d.ts")
          || ((path.endsWith(".ts") || path.endsWith(".tsx"))
              && new String(content, UTF_8).contains("declare global"))) {
        ambient.add(path);
      }
    } catch (IOException _) {
      // What cannot be read here cannot be read by the compiler either.
    }
  }

  private void addConfig(String folder, String text) {
    PACKAGE.matcher(text).results().forEach(found -> packages.add(found.group(1)));
    reachesOutside |=
        DOTTED_PATH
            .matcher(text)
            .results()
            .map(found -> Paths.join(folder, found.group(1)))
            .anyMatch(to -> isHidden(to) && !to.contains("node_modules") && !isOutput(to, outDir));
  }

  /** A linked package changes unannounced. Only its declarations and scripts reach the compiler. */
  private void addDependencies(Path modules) {
    if (!Files.isDirectory(modules)) {
      return;
    }
    var stamps = new TreeMap<Path, String>();
    for (String name : INSTALL_RECORDS) {
      walk(modules.resolve(name), (file, attributes) -> stamps.put(file, stampOf(attributes)));
    }
    for (String name : packages) {
      walk(
          modules.resolve(name),
          (file, attributes) -> {
            if (READ_BY_COMPILER.matcher(file.getFileName().toString()).matches()) {
              stamps.put(file, stampOf(attributes));
            }
          });
    }
    installed.append(stamps);
  }

  private static String stampOf(BasicFileAttributes attributes) {
    return attributes.size()
        + " "
        + attributes.lastModifiedTime().toInstant().toEpochMilli()
        + " "
        + attributes.fileKey();
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") && !name.startsWith(".env");
  }

  private void walk(Path start, BiConsumer<Path, BasicFileAttributes> visit) {
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            boolean isHiddenAtTop = isHidden(name) && start.equals(folder.getParent());
            return folder.equals(start) || !(isHiddenAtTop || NEVER_ENTERED.contains(name))
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && (file.equals(start) || counts(Paths.of(start, file)))) {
              visit.accept(file, attributes);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException cause) {
            // It is absent, forbidden, or a link back up.
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw ToolError.cannot("list " + start, e);
    }
  }
}
