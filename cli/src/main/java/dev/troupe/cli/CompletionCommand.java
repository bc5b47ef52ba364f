package dev.troupe.cli;

import dev.troupe.input.Spelling;
import dev.troupe.project.files.Resources;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Parameters;

@Command(description = "Prints a script that completes commands and options in a shell.")
final class CompletionCommand implements Action {
  private enum Shell {
    BASH,
    ZSH,
    FISH,
    POWERSHELL
  }

  private final Invocation invocation;

  @Parameters(paramLabel = "bash|zsh|fish|powershell")
  String shell = "bash";

  @Mixin CommonOptions common;

  CompletionCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    CommandLine troupe = Commands.all(invocation);
    offerChoices(troupe);
    invocation
        .console()
        .print(
            switch (Spelling.choose("shell", shell, Shell.class)) {
              case BASH, ZSH -> bash(troupe);
              case FISH -> fish(troupe);
              case POWERSHELL -> powershell(troupe);
            });
    return 0;
  }

  /** A parameter with a label such as {@code status|stop} completes to those words. */
  private static void offerChoices(CommandLine command) {
    var spec = command.getCommandSpec();
    for (var parameter : List.copyOf(spec.positionalParameters())) {
      if (parameter.paramLabel().matches("[a-z]+(\\|[a-z]+)+")) {
        List<String> choices = List.of(parameter.paramLabel().split("\\|"));
        spec.remove(parameter).add(parameter.toBuilder().completionCandidates(choices).build());
      }
    }
    command.getSubcommands().values().forEach(CompletionCommand::offerChoices);
  }

  /** picocli's script turns off the shell's own completion, which is what offers specs' paths. */
  private static String bash(CommandLine troupe) {
    return AutoComplete.bash("troupe", troupe).replace("compopt +o default", "compopt -o default");
  }

  private static String fish(CommandLine troupe) {
    String line = "complete -c troupe -n '%s' -a '%s'\n";
    var script =
        new StringBuilder(
            line.formatted("__fish_use_subcommand", String.join(" ", wordsAfter(troupe))));
    troupe
        .getSubcommands()
        .forEach(
            (name, command) ->
                script.append(
                    line.formatted(
                        "__fish_seen_subcommand_from " + name,
                        String.join(" ", wordsAfter(command)))));
    return script.toString();
  }

  private static String powershell(CommandLine troupe) {
    String entry = "'%s' = '%s'";
    var entries =
        new StringJoiner("; ").add(entry.formatted("", String.join(" ", wordsAfter(troupe))));
    troupe
        .getSubcommands()
        .forEach(
            (name, command) ->
                entries.add(entry.formatted(name, String.join(" ", wordsAfter(command)))));
    return Resources.text("troupe/init/completion.ps1").replace("ENTRIES", entries.toString());
  }

  private static Set<String> wordsAfter(CommandLine command) {
    var words = new TreeSet<>(command.getSubcommands().keySet());
    words.addAll(command.getCommandSpec().optionsMap().keySet());
    command.getCommandSpec().positionalParameters().stream()
        .map(PositionalParamSpec::completionCandidates)
        .filter(Objects::nonNull)
        .forEach(choices -> choices.forEach(words::add));
    return words;
  }
}
