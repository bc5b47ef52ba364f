package dev.troupe.farm.link;

import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.Refusal;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a conversation. Akka delivers at most once, in frames of bounded size; a line delivers
 * notes of any size once each and in order, or else says that it is broken. Both ends then start
 * over, so nobody has to reason about a single lost message.
 */
public final class ReliableChannel {
  public static final Duration PULSE = Duration.ofSeconds(1);

  /** About as long as the coordinator's failure detector waits, which a node lacks. */
  private static final int MAX_SILENT_PULSES = 6;

  static final int PIECE_BYTES = 128 << 10;

  /** Nothing more can be trusted to arrive. */
  public static final class Broken extends Exception {
    private static final long serialVersionUID = 1L;

    public Broken(String reason) {
      super(reason, null, false, false);
    }

    public String reason() {
      return String.valueOf(getMessage());
    }
  }

  private final Consumer<ClusterMessage.Piece> peer;
  private ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private long sent;
  private long received;
  private int silentPulses;

  public ReliableChannel(Consumer<ClusterMessage.Piece> peer) {
    this.peer = peer;
  }

  public void send(NodeMessage note) {
    byte[] bytes = ApiJson.write(note);
    for (int start = 0; start < bytes.length; start += PIECE_BYTES) {
      int end = Math.min(start + PIECE_BYTES, bytes.length);
      peer.accept(
          new ClusterMessage.Piece(
              ++sent, Arrays.copyOfRange(bytes, start, end), end == bytes.length));
    }
  }

  /** Returns the note that this piece completes, if it does. */
  public @Nullable NodeMessage receive(ClusterMessage.Piece piece) throws Broken {
    if (piece.sequence() <= received) {
      return null;
    } else if (piece.sequence() != ++received) {
      throw new Broken("a message went missing");
    } else if (partial.size() + piece.bytes().length > ApiJson.MAX_BYTES) {
      throw new Broken("a message passed the limit of 64 MiB");
    }
    silentPulses = 0;
    partial.writeBytes(piece.bytes());
    if (!piece.last()) {
      return null;
    }
    byte[] whole = partial.toByteArray();
    partial = new ByteArrayOutputStream();
    try {
      return ApiJson.read(whole, NodeMessage.class);
    } catch (Refusal e) {
      throw new Broken(e.reason());
    }
  }

  /** To be called once in every {@link #PULSE}. */
  public void pulse() throws Broken {
    if (++silentPulses > MAX_SILENT_PULSES) {
      throw new Broken("the other end fell silent");
    }
    send(new NodeMessage.Pulse());
  }
}
