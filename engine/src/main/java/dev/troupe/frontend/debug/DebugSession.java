package dev.troupe.frontend.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import dev.troupe.model.plan.DebugLink;
import dev.troupe.model.result.RunListener;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Joins a {@link DebugAdapter} to an editor's two streams. */
public final class DebugSession {
  /**
   * A run that the editor has asked for.
   *
   * @param folder is relative to the session's own
   * @param link null if the run is not to be debugged after all
   * @param listeners have to hear the run
   */
  public record Launch(
      String folder,
      List<String> arguments,
      @Nullable DebugLink link,
      List<RunListener> listeners,
      Consumer<String> output,
      CompletableFuture<?> cancel) {}

  /** Carries out a launch, and returns its exit code. */
  public interface Launcher {
    int run(Launch launch);
  }

  private DebugSession() {}

  /** Serves until the editor disconnects or vanishes, which ends its run. */
  public static void serve(
      Launcher launcher,
      Consumer<IntConsumer> input,
      Consumer<String> output,
      CompletableFuture<?> interrupt) {
    var adapter = new DebugAdapter(launcher);
    var requests = new TypedInput();
    var responses =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            output.accept(toString(UTF_8));
            reset();
          }
        };
    try (var reader = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory())) {
      var connection =
          new DebugLauncher.Builder<IDebugProtocolClient>()
              .setLocalService(adapter)
              .setRemoteInterface(IDebugProtocolClient.class)
              .setInput(requests)
              .setOutput(responses)
              .setExecutorService(reader)
              .setExceptionHandler(DebugSession::refusalOf)
              .wrapMessages(
                  next ->
                      message -> {
                        next.consume(message);
                        if (message instanceof RequestMessage) {
                          adapter.responded();
                        }
                      })
              .create();
      adapter.connect(connection.getRemoteProxy());
      input.accept(requests);
      var _ = connection.startListening();
      CompletableFuture.anyOf(requests.ended(), adapter.disconnected(), interrupt).join();
      adapter.close();
      requests.accept(-1);
    }
  }

  /** An editor shows this to its user, to whom a Java stack trace says nothing. */
  private static ResponseError refusalOf(Throwable failure) {
    return switch (failure) {
      case ResponseErrorException refusal -> refusal.getResponseError();
      case ToolError error ->
          new ResponseError(
              ResponseErrorCode.InvalidRequest, String.valueOf(error.getMessage()), null);
      case UnsupportedOperationException _ ->
          new ResponseError(
              ResponseErrorCode.MethodNotFound, "Troupe does not support this request", null);
      default ->
          failure.getCause() != null
              ? refusalOf(failure.getCause())
              : new ResponseError(
                  ResponseErrorCode.InvalidParams,
                  "an argument of this request is missing or wrong",
                  null);
    };
  }
}
