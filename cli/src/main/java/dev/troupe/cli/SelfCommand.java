package dev.troupe.cli;

import dev.troupe.input.Spelling;
import dev.troupe.setup.SelfInstall;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Copies Troupe to ~/.troupe and puts it on PATH, or undoes that.")
final class SelfCommand implements Action {
  private enum Verb {
    INSTALL,
    UNINSTALL
  }

  private final Invocation invocation;

  @Parameters(paramLabel = "install|uninstall")
  String verb;

  @Mixin CommonOptions common;

  SelfCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    var installer = new SelfInstall(invocation.environment(), invocation.console());
    Verb chosen = Spelling.choose("command", verb, Verb.class);
    // A daemon may be running from the files that are about to go, and Windows would lock them.
    DaemonCommand.stop(invocation);
    switch (chosen) {
      case INSTALL ->
          installer.install(Path.of(System.getProperty("troupe.lib"), "..").normalize());
      case UNINSTALL -> installer.uninstall();
    }
    return 0;
  }
}
