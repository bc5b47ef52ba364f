package dev.troupe.cli;

import dev.troupe.frontend.editor.EditorSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Serves an editor, in lines of JSON on standard input and output.")
final class EditorCommand implements Action {
  private final Invocation invocation;

  @Mixin CommonOptions common;

  EditorCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Invocation.Caller caller = invocation.caller();
    var setting =
        new EditorSession.Setting(
            caller.runner(), invocation.directory(), invocation.environment(), Commands.version());
    return new EditorSession(setting, text -> caller.write(1, text))
        .serve(caller::readKeys, invocation.interrupt(), caller.retired());
  }
}
