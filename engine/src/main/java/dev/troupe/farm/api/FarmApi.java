package dev.troupe.farm.api;

import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.cluster.PinnedTrust;
import dev.troupe.input.ToolError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Calls one farm. Every call blocks, is safe to repeat, and may throw a {@link Refusal}. The token
 * is sent only once the server has proved to be the farm that it pins. Thread-safe.
 */
public final class FarmApi {
  private static final int CONNECT_MS = 3000;
  private static final int ANSWER_MS = 20_000;

  /** A stream of events has a line every second, and a greeting costs the farm nothing. */
  private static final int SILENCE_MS = 8000;

  /** For a farm that says to slow down. */
  private static final int MAX_TRIES = 6;

  private static final Duration BACK_OFF = Duration.ofMillis(200);

  public interface Call<T> {
    T on(FarmApi api) throws IOException;
  }

  private final FarmUrl url;
  private final FarmToken token;
  private final SSLSocketFactory sockets;

  public FarmApi(FarmUrl url, FarmToken token) {
    this.url = url;
    this.token = token;
    sockets = PinnedTrust.of(token).getSocketFactory();
  }

  /** Also checks the token and the version. */
  public Api.Capacity capacity() throws IOException {
    return read(send("GET", "/capacity", null, SILENCE_MS), Api.Capacity.class);
  }

  public FarmStatus status() throws IOException {
    return read(send("GET", "/status", null, SILENCE_MS), FarmStatus.class);
  }

  /** Returns the blobs that the farm lacks. */
  public List<String> open(String run, Manifest manifest) throws IOException {
    return read(send("PUT", "/runs/" + run, manifest, ANSWER_MS), Api.Hashes.class).hashes();
  }

  public void upload(String run, Api.Blobs blobs) throws IOException {
    send("POST", "/runs/" + run + "/blobs", blobs, ANSWER_MS).close();
  }

  public void submit(String run, Api.Submission submission) throws IOException {
    send("POST", "/runs/" + run + "/blocks", submission, SILENCE_MS).close();
  }

  /**
   * Gives {@code listener} each later update, and null for each sign of life, until the run closes.
   */
  public void follow(String run, long after, Consumer<Api.@Nullable Update> listener)
      throws IOException {
    try (InputStream stream =
        send("GET", "/runs/" + run + "/events?after=" + after, null, SILENCE_MS)) {
      var line = new ByteArrayOutputStream();
      var chunk = new byte[1 << 16];
      for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
        int start = 0;
        for (int end = 0; end < count; end++) {
          if (chunk[end] == '\n') {
            line.write(chunk, start, end - start);
            listener.accept(
                line.size() == 0 ? null : ApiJson.read(line.toByteArray(), Api.Update.class));
            line.reset();
            start = end + 1;
          }
        }
        line.write(chunk, start, count - start);
        if (line.size() > 2 * ApiJson.MAX_BYTES) {
          throw new Refusal(Refusal.TOO_LARGE, "it sent an endless line");
        }
      }
    }
  }

  public void close(String run) throws IOException {
    send("DELETE", "/runs/" + run, null, CONNECT_MS).close();
  }

  public void conclude(String run, Api.Farewell farewell) throws IOException {
    send("POST", "/runs/" + run + "/verdict", farewell, CONNECT_MS).close();
  }

  /** A run that is open, or that finished lately. */
  public RunRecord history(String run) throws IOException {
    return read(send("GET", "/history/" + run, null, SILENCE_MS), RunRecord.class);
  }

  public Manifest manifest(String run) throws IOException {
    return read(send("GET", "/runs/" + run, null, ANSWER_MS), Manifest.class);
  }

  /** Returns the first of {@code hashes}, and perhaps more. */
  public Map<String, byte[]> fetch(String run, Collection<String> hashes) throws IOException {
    var wanted = new Api.Hashes(List.copyOf(hashes));
    return read(send("POST", "/runs/" + run + "/fetch", wanted, ANSWER_MS), Api.Blobs.class)
        .blobs();
  }

  /** Makes a call, and turns its failure into a {@link ToolError}. */
  public <T> T require(Call<T> call) {
    try {
      return call.on(this);
    } catch (IOException | Refusal e) {
      throw new ToolError(explain(e), e);
    }
  }

  /** Whether a call that failed so would fail again, however long one waited. */
  public static boolean isFinal(Exception failure) {
    return failure instanceof Refusal refusal
        ? refusal.isFinal()
        : failure.getCause() instanceof CertificateException;
  }

  /** What went wrong with a call, as a sentence that names the farm. */
  public String explain(Exception failure) {
    return switch (failure) {
      case Refusal refusal -> "the farm at " + url + " refused: " + refusal.reason();
      case UnknownHostException _ -> unreachable("no host has that name");
      case SocketTimeoutException _ -> unreachable("it does not answer");
      case SSLException e when e.getCause() instanceof CertificateException cause ->
          "the token was not sent to " + url + ", because " + cause.getMessage();
      default -> unreachable(String.valueOf(failure.getMessage()));
    };
  }

  private String unreachable(String reason) {
    return "the farm at " + url + " is unreachable (" + reason + ")";
  }

  private InputStream send(String method, String path, @Nullable Object body, int patienceMs)
      throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return sendOnce(method, path, body, patienceMs);
      } catch (Refusal e) {
        if (e.status() != Refusal.TOO_FAST || tries == MAX_TRIES) {
          throw e;
        }
        LockSupport.parkNanos(BACK_OFF.toNanos() * tries);
      }
    }
  }

  private InputStream sendOnce(String method, String path, @Nullable Object body, int patienceMs)
      throws IOException {
    var connection = (HttpsURLConnection) URI.create(url + "/v1" + path).toURL().openConnection();
    connection.setSSLSocketFactory(sockets);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CONNECT_MS);
    connection.setReadTimeout(patienceMs);
    connection.setRequestMethod(method);
    connection.setRequestProperty("Authorization", "Bearer " + token.text());
    connection.setRequestProperty(Api.VERSION_HEADER, Api.VERSION);
    if (body != null) {
      connection.setDoOutput(true);
      connection.setRequestProperty("Content-Type", "application/json");
      try (OutputStream out = connection.getOutputStream()) {
        out.write(ApiJson.write(body));
      }
    }
    int status = connection.getResponseCode();
    if (status < HttpURLConnection.HTTP_MULT_CHOICE) {
      return connection.getInputStream();
    }
    InputStream problem = connection.getErrorStream();
    boolean isExplained = problem != null && "application/json".equals(connection.getContentType());
    throw new Refusal(
        status, isExplained ? read(problem, Api.Problem.class).error() : "status " + status);
  }

  private static <T> T read(InputStream body, Class<T> type) throws IOException {
    try (body) {
      return ApiJson.read(body.readNBytes(ApiJson.MAX_BYTES), type);
    } catch (Refusal e) {
      // An answer that was cut short is a fault of the connection, and worth asking for again.
      throw new IOException(e.reason(), e);
    }
  }
}
