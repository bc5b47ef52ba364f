package dev.troupe.cli;

import dev.troupe.files.Resources;
import dev.troupe.input.Spelling;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
    invocation
        .console()
        .print(
            switch (Spelling.choose("shell", shell, Shell.class)) {
              case BASH, ZSH -> AutoComplete.bash("troupe", troupe);
              case FISH -> fish(troupe);
              case POWERSHELL -> powershell(troupe);
            });
    return 0;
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
    return words;
  }
}
