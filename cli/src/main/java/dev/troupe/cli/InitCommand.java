package dev.troupe.cli;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.input.ToolError;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Workspace;
import dev.troupe.report.Console;
import dev.troupe.setup.EditorTypes;
import dev.troupe.setup.ProjectSetup;
import dev.troupe.setup.Prompter;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sets up this folder as a project.", sortOptions = false)
final class InitCommand implements Action {
  private final Invocation invocation;

  @Option(
      names = {"-y", "--yes"},
      description = "Accept every default, and ask nothing.")
  boolean yes;

  @Option(
      names = "--types",
      description = "Only give the editor the types of lest, TestEZ or Jest.")
  boolean typesOnly;

  @Mixin CommonOptions common;

  InitCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    var workspace = new Workspace(invocation.directory(), invocation.environment(), false);
    Console console = invocation.console();
    if (typesOnly) {
      Project project =
          AllFrameworks.PROJECTS.read(invocation.directory(), null, invocation.environment());
      new EditorTypes(workspace, console).writeFor(invocation.discover(project));
    } else {
      new ProjectSetup(workspace, new Prompter(console, yes ? null : keys()), console)
          .run(invocation::discover);
    }
    return 0;
  }

  private BlockingQueue<Integer> keys() {
    if (!invocation.call().isTerminal(0) || !invocation.call().isTerminal(1)) {
      throw new ToolError(
          "there is no terminal to ask questions at; pass --yes to accept the defaults");
    }
    var keys = new LinkedBlockingQueue<Integer>();
    invocation.caller().readKeys(keys::add);
    var _ = invocation.interrupt().thenRun(() -> keys.add(-1));
    return keys;
  }
}
