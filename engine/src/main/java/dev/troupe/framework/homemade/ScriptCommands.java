package dev.troupe.framework.homemade;

import dev.troupe.framework.SpecCandidate;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a project's own commands run a Lune script: with which arguments, and after what. */
final class ScriptCommands {
  private static final String FOLDER = ".github/workflows";
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^[ \\t-]*(?:run:[ \\t]*)?lune run (?:\\./)?(\\S+)(.*?)(?:[ \\t]#.*)?$");
  private static final Pattern PLAIN_PATH = Pattern.compile("\\w[\\w/-]*");

  private static final String SHELL_SCRIPTS = "**/*test*.sh";
  private static final Pattern LUNE_RUN = Pattern.compile("lune run (?:\\./)?([\\w./-]+)");
  private static final Pattern BUILD =
      Pattern.compile("rojo build|darklua process|rbxtsc|(build|generate)\\S*\\.(sh|js|py)\\b");

  private static final Pattern NPM_TEST =
      Pattern.compile("\"test\"\\s*:\\s*\"" + LUNE_RUN.pattern() + "\"");
  private static final Pattern PESDE_TEST =
      Pattern.compile("(?m)^test\\s*=\\s*[\"'](?:\\./)?([\\w./-]+)");

  /** A command names a script, and has a text that goes with it. */
  private record Command(String name, String detail) {}

  private final Workspace workspace;
  private final List<Command> argumentLists;
  private final List<Command> builders;

  private ScriptCommands(Workspace workspace) {
    this.workspace = workspace;
    argumentLists =
        (workspace.isFolder(FOLDER) ? workspace.list(FOLDER).stream() : Stream.<String>empty())
            .sorted()
            .map(name -> SpecCandidate.textOf(workspace, FOLDER + "/" + name))
            .flatMap(workflow -> COMMAND.matcher(workflow).results())
            .map(command -> new Command(command.group(1), command.group(2)))
            .toList();
    builders =
        Stream.concat(
                Stream.of("package.json"),
                Submodules.findOutside(workspace, SHELL_SCRIPTS).stream())
            .flatMap(file -> runAfterBuild(file).map(name -> new Command(name, file)))
            .toList();
  }

  static ScriptCommands of(Workspace workspace) {
    return workspace.derived(
        ScriptCommands.class, ScriptCommands.class, () -> new ScriptCommands(workspace));
  }

  /**
   * Picks the script that is the project's whole {@code test} command, whatever it is called. One
   * that is given arguments, or is one of several, might not run the tests by itself.
   */
  static Predicate<String> testCommand(Workspace workspace) {
    List<String> named =
        Stream.concat(
                NPM_TEST.matcher(SpecCandidate.textOf(workspace, "package.json")).results(),
                PESDE_TEST.matcher(SpecCandidate.textOf(workspace, "pesde.toml")).results())
            .map(command -> command.group(1))
            .toList();
    return path -> named.stream().anyMatch(name -> path.contains(name) && names(name, path));
  }

  /**
   * The folders that the workflows pass to {@code script}. There are none if any of them passes it
   * nothing or something else, since a flag might publish or overwrite.
   */
  List<String> argumentsOf(String script) {
    List<String> words =
        detailsOf(argumentLists, script)
            .flatMap(arguments -> Stream.of(arguments.strip().split("\\s+")))
            .distinct()
            .toList();
    return words.stream().allMatch(this::isFolder) ? words : List.of();
  }

  /** The file with a command that builds something and then runs {@code script}. */
  Optional<String> builderOf(String script) {
    return detailsOf(builders, script).findFirst();
  }

  private static Stream<String> detailsOf(List<Command> commands, String script) {
    return commands.stream().filter(command -> names(command.name, script)).map(Command::detail);
  }

  private Stream<String> runAfterBuild(String file) {
    String text = SpecCandidate.textOf(workspace, file);
    return (file.endsWith(".sh") ? Stream.of(text) : text.lines())
        .flatMap(
            commands ->
                LUNE_RUN
                    .matcher(commands)
                    .results()
                    .filter(run -> BUILD.matcher(commands).region(0, run.start()).find())
                    .map(run -> run.group(1)));
  }

  /** Lune looks for a name in its own folders too, and adds the ending. */
  private static boolean names(String name, String script) {
    return script.matches("(\\.?lune/)?" + Pattern.quote(name) + "(/init)?(\\.luau?)?");
  }

  private boolean isFolder(String word) {
    String path = word.replaceAll("^\\./|/$", "");
    return PLAIN_PATH.matcher(path).matches() && workspace.isFolder(path);
  }
}
