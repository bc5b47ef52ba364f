package dev.troupe.source.typescript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code compiler.cjs}, for one project. It ends by itself when idle, or when its input does.
 */
final class WarmCompiler {
  private static final List<String> SCRIPTS = List.of("compiler.cjs", "origins.cjs");
  private static final Pattern REPLY = Pattern.compile("@troupe (\\w+) (\\S*)");

  private final Process process;
  private final List<Object> setUp;
  private Future<Optional<Programs.Result>> pass =
      CompletableFuture.completedFuture(Optional.empty());

  /** {@code setUp} is all that would need another process if it changed. */
  private WarmCompiler(Process process, List<Object> setUp) {
    this.process = process;
    this.setUp = setUp;
  }

  static WarmCompiler start(
      Workspace workspace,
      Path storage,
      Path home,
      List<String> arguments,
      List<Object> setUp,
      String skipKey) {
    SCRIPTS.forEach(
        name ->
            TextFile.replace(storage.resolve(name), Resources.text("troupe/typescript/" + name)));
    Path script = storage.resolve(SCRIPTS.getFirst());
    var command = new ArrayList<>(List.of("node", script.toString(), home.toString()));
    command.addAll(arguments);
    return new WarmCompiler(
        Programs.start(
            Programs.builder(workspace, command, "install Node.js, or set " + skipKey)
                .redirectError(ProcessBuilder.Redirect.DISCARD)),
        setUp);
  }

  boolean serves(List<Object> wanted) {
    return setUp.equals(wanted) && process.isAlive();
  }

  /** Waits out a pass whose run was cancelled: stopping it would lose the warm process. */
  void awaitIdle() throws InterruptedException {
    var _ = outcome();
  }

  /** Compiles once. There is no result if the real command must be run instead. */
  Optional<Programs.Result> compile() throws InterruptedException {
    return ask("compile");
  }

  /** What {@code origins.cjs} finds, as JSON. There is none if the compiler cannot be kept warm. */
  Optional<String> trace() throws InterruptedException {
    return ask("trace").map(Programs.Result::output);
  }

  private Optional<Programs.Result> ask(String request) throws InterruptedException {
    var next = new FutureTask<>(() -> exchange(request));
    pass = next;
    Thread.ofPlatform().daemon().name("troupe-compiler").start(next);
    return outcome();
  }

  void stop() {
    Programs.kill(process);
  }

  private Optional<Programs.Result> outcome() throws InterruptedException {
    try {
      return pass.get();
    } catch (ExecutionException _) {
      return Optional.empty();
    }
  }

  private Optional<Programs.Result> exchange(String request) throws IOException {
    process.getOutputStream().write((request + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
      Matcher reply = REPLY.matcher(line);
      if (reply.matches() && reply.group(1).equals("cold")) {
        break;
      } else if (reply.matches()) {
        String printed = new String(Base64.getDecoder().decode(reply.group(2)), UTF_8);
        return Optional.of(new Programs.Result(Integer.parseInt(reply.group(1)), printed, ""));
      }
    }
    return Optional.empty();
  }
}
