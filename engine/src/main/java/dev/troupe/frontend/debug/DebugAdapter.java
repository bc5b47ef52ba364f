package dev.troupe.frontend.debug;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.TerminateArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Answers an editor's requests. The run starts once the editor has both launched it and set its
 * breakpoints.
 */
final class DebugAdapter implements IDebugProtocolServer, DebugTarget.Listener {
  /** Coroutines never run at once, so an editor sees them as one thread. */
  private static final int THREAD = 1;

  private static final String FAILURES = "failures";

  private final DebugSession.Launcher launcher;
  private final DebugTarget target = new DebugTarget(this);
  private final CompletableFuture<IDebugProtocolClient> client = new CompletableFuture<>();
  private final CompletableFuture<Void> configured = new CompletableFuture<>();
  private final CompletableFuture<Void> cancel = new CompletableFuture<>();
  private final CompletableFuture<Void> disconnected = new CompletableFuture<>();
  private volatile @Nullable CompletableFuture<?> run;

  /** Belongs to the thread that reads requests. */
  private Runnable afterResponse = () -> {};

  /** What the editor takes from a line's number to show it. */
  private volatile int lineOffset;

  DebugAdapter(DebugSession.Launcher launcher) {
    this.launcher = launcher;
  }

  void connect(IDebugProtocolClient editor) {
    client.complete(editor);
  }

  CompletableFuture<Void> disconnected() {
    return disconnected;
  }

  /** Stops the run, and waits for its end. */
  void close() {
    endRun();
    configured.complete(null);
    Optional.ofNullable(run).ifPresent(CompletableFuture::join);
  }

  @Override
  public CompletableFuture<Capabilities> initialize(InitializeRequestArguments arguments) {
    lineOffset = Boolean.FALSE.equals(arguments.getLinesStartAt1()) ? 1 : 0;
    var failures = new ExceptionBreakpointsFilter();
    failures.setFilter(FAILURES);
    failures.setLabel("Failed tests and uncaught errors");
    failures.setDefault_(true);
    var can = new Capabilities();
    can.setSupportsConfigurationDoneRequest(true);
    can.setSupportsConditionalBreakpoints(true);
    can.setSupportsLogPoints(true);
    can.setSupportsEvaluateForHovers(true);
    can.setSupportsTerminateRequest(true);
    can.setExceptionBreakpointFilters(new ExceptionBreakpointsFilter[] {failures});
    afterResponse = client.join()::initialized;
    return completedFuture(can);
  }

  @Override
  public CompletableFuture<Void> launch(Map<String, Object> arguments) {
    if (run != null
        || !(arguments.getOrDefault("args", List.of()) instanceof List<?> words)
        || !(arguments.getOrDefault("cwd", "") instanceof String folder)) {
      return CompletableFuture.failedFuture(
          refusal(
              "a session has one launch, whose `cwd` is a folder and whose `args` is a list of strings"));
    }
    boolean debugs = !Boolean.TRUE.equals(arguments.get("noDebug"));
    var launch =
        new DebugSession.Launch(
            folder,
            words.stream().map(String::valueOf).toList(),
            debugs ? target : null,
            List.of(target),
            text -> print("stdout", text),
            cancel);
    run =
        configured.thenRunAsync(
            () -> exit(launcher.run(launch)), Thread.ofPlatform().daemon()::start);
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> configurationDone(ConfigurationDoneArguments arguments) {
    configured.complete(null);
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<SetBreakpointsResponse> setBreakpoints(
      SetBreakpointsArguments arguments) {
    Path file = Path.of(requireNonNullElse(arguments.getSource().getPath(), ""));
    IntUnaryOperator statementAt = StatementLines.of(file);
    var wanted = new ArrayList<DebugTarget.LineBreakpoint>();
    var answers = new ArrayList<Breakpoint>();
    for (SourceBreakpoint asked :
        requireNonNullElse(arguments.getBreakpoints(), new SourceBreakpoint[0])) {
      int line = statementAt.applyAsInt(asked.getLine() + lineOffset);
      var answer = new Breakpoint();
      answer.setVerified(line > 0);
      if (line > 0) {
        answer.setLine(line - lineOffset);
        wanted.add(
            new DebugTarget.LineBreakpoint(
                line,
                requireNonNullElse(asked.getCondition(), ""),
                requireNonNullElse(asked.getLogMessage(), "")));
      } else {
        answer.setMessage("There is no code at or below this line.");
      }
      answers.add(answer);
    }
    target.setBreakpoints(file, wanted);
    var response = new SetBreakpointsResponse();
    response.setBreakpoints(answers.toArray(Breakpoint[]::new));
    return completedFuture(response);
  }

  @Override
  public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
      SetExceptionBreakpointsArguments arguments) {
    target.stopOnFailure(Arrays.asList(arguments.getFilters()).contains(FAILURES));
    return completedFuture(new SetExceptionBreakpointsResponse());
  }

  @Override
  public CompletableFuture<ThreadsResponse> threads() {
    DebugTarget.Stop stop = target.stop();
    var thread = new org.eclipse.lsp4j.debug.Thread();
    thread.setId(THREAD);
    thread.setName(stop == null || stop.realm() == null ? "tests" : stop.realm());
    var response = new ThreadsResponse();
    response.setThreads(new org.eclipse.lsp4j.debug.Thread[] {thread});
    return completedFuture(response);
  }

  @Override
  public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments arguments) {
    return completedFuture(DebugViews.stackOf(target.stop(), arguments, lineOffset));
  }

  @Override
  public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
    return ask(Map.of("kind", "scopes", "frame", arguments.getFrameId()), DebugViews::scopesOf);
  }

  @Override
  public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
    return ask(
        Map.of("kind", "variables", "reference", arguments.getVariablesReference()),
        DebugViews::variablesOf);
  }

  @Override
  public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
    return ask(
        Map.of(
            "kind",
            "evaluate",
            "frame",
            requireNonNullElse(arguments.getFrameId(), 1),
            "text",
            arguments.getExpression()),
        DebugViews::resultOf);
  }

  @Override
  public CompletableFuture<ContinueResponse> continue_(ContinueArguments arguments) {
    return resume("continue", new ContinueResponse());
  }

  @Override
  public CompletableFuture<Void> next(NextArguments arguments) {
    return resume("over", null);
  }

  @Override
  public CompletableFuture<Void> stepIn(StepInArguments arguments) {
    return resume("in", null);
  }

  @Override
  public CompletableFuture<Void> stepOut(StepOutArguments arguments) {
    return resume("out", null);
  }

  @Override
  public CompletableFuture<Void> pause(PauseArguments arguments) {
    afterResponse = target::pause;
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> terminate(TerminateArguments arguments) {
    endRun();
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> disconnect(DisconnectArguments arguments) {
    endRun();
    afterResponse = () -> disconnected.complete(null);
    return completedFuture(null);
  }

  @Override
  public void stopped(DebugTarget.Stop stop) {
    var event = new StoppedEventArguments();
    event.setReason(stop.reason());
    event.setText(stop.text());
    event.setThreadId(THREAD);
    event.setAllThreadsStopped(true);
    client.join().stopped(event);
  }

  @Override
  public void logged(String line) {
    print("console", line + "\n");
  }

  /** An editor expects the response to a request before any event that the request causes. */
  void responded() {
    Runnable pending = afterResponse;
    afterResponse = () -> {};
    pending.run();
  }

  private <T> CompletableFuture<T> resume(String how, @Nullable T response) {
    afterResponse = () -> target.resume(how);
    return completedFuture(response);
  }

  private <T> CompletableFuture<T> ask(Map<String, Object> question, Function<Object, T> view) {
    return target
        .ask(question)
        .handle(
            (answer, failure) -> {
              if (failure != null) {
                throw refusal(String.valueOf(failure.getMessage()));
              }
              return view.apply(answer);
            });
  }

  private void endRun() {
    cancel.complete(null);
    target.release();
  }

  private void exit(int code) {
    target.release();
    var event = new ExitedEventArguments();
    event.setExitCode(code);
    client.join().exited(event);
    client.join().terminated(new TerminatedEventArguments());
  }

  private void print(String category, String text) {
    var event = new OutputEventArguments();
    event.setCategory(category);
    event.setOutput(text);
    client.join().output(event);
  }

  private static ResponseErrorException refusal(String reason) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.InvalidRequest, reason, null));
  }
}
