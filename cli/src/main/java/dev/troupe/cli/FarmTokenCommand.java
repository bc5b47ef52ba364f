package dev.troupe.cli;

import dev.troupe.cluster.FarmSettings;
import dev.troupe.cluster.Role;
import dev.troupe.cluster.Tokens;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Adds, revokes or lists tokens, on the coordinator's machine.")
final class FarmTokenCommand implements Action {
  private enum Verb {
    ADD,
    REVOKE,
    LIST
  }

  private final Invocation invocation;

  @Parameters(index = "0", paramLabel = "add|revoke|list", description = "What to do.")
  String verb;

  @Parameters(index = "1", paramLabel = "DIR", description = "The farm's folder, or its farm.toml.")
  Path folder;

  @Parameters(index = "2", arity = "0..1", paramLabel = "NAME", description = "Whose token it is.")
  @Nullable String name;

  @Option(
      names = "--role",
      paramLabel = "ROLE",
      description = "With add: client (the default), viewer or node.")
  String role = "client";

  @Mixin CommonOptions common;

  FarmTokenCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Verb chosen = Spelling.choose("command", verb, Verb.class);
    var farm = FarmSettings.read(invocation.directory().resolve(folder));
    Tokens tokens = farm.tokens();
    String output =
        switch (chosen) {
          case ADD ->
              tokens
                      .issue(
                          name(),
                          Spelling.choose("role", role, Role.class),
                          farm.url(),
                          farm.identity())
                      .text()
                  + "\n";
          case REVOKE -> {
            tokens.revoke(name());
            yield "Revoked " + name + "\n";
          }
          case LIST ->
              tokens.all().stream()
                  .map(holder -> "%-7s %s\n".formatted(holder.role(), holder.name()))
                  .collect(Collectors.joining());
        };
    invocation.console().print(output);
    return 0;
  }

  private String name() {
    if (name == null) {
      throw new ToolError("name the token, as in `troupe farm token " + verb + " DIR ci`");
    }
    return name;
  }
}
